#include "cli/Command.h"

#include "cli/Inputs.h"
#include "cli/Progress.h"
#include "cohort/Labels.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"

#include <set>

namespace itk::lot::cli
{
namespace
{
/** Whether the new table's first columns hold all that this one of the input's does. */
bool
IsWrittenAnyway(const TransportCohort & cohort, const std::string & column)
{
  const std::map<std::string, std::string Scan::*> written{ { "path", &Scan::name },
                                                            { "label", &Scan::label },
                                                            { "subject", &Scan::subject } };
  const auto                                       found = written.find(Canonical(column));
  return found != written.end() &&
         std::all_of(cohort.GetScans().begin(), cohort.GetScans().end(), [&](const Scan & scan) {
           const auto cell = scan.covariates.find(found->first);
           return cell == scan.covariates.end() || LabelKey(cell->second) == LabelKey(scan.*found->second);
         });
}

/** The columns keep their names, except those that would be applied to the prepared images. */
std::vector<std::string>
NameColumns(const std::vector<std::string> & columns)
{
  const std::set<std::string> applied{ "path", "label", "subject", "mask", "fwhm", "series" };
  std::set<std::string>       taken;
  std::transform(columns.begin(), columns.end(), std::inserter(taken, taken.end()), Canonical);
  const auto makeUnique = [&taken](std::string header) {
    while (!taken.insert(Canonical(header)).second)
    {
      header.insert(0, "source_");
    }
    return header;
  };
  std::vector<std::string> headers{ "path", "label", "subject", makeUnique("source") };
  for (const std::string & column : columns)
  {
    headers.push_back(applied.count(Canonical(column)) > 0 ? makeUnique(column) : column);
  }
  return headers;
}

class PrepareCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file");
    arguments.Require("INPUTS", m_Inputs, "A cohort, or images");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    const auto               cohort = m_Table.Read(m_Inputs);
    const auto               model = ReadTransportModel(m_Model);
    const unsigned int       rows = cohort->GetNumberOfRows();
    std::vector<std::string> columns = cohort->GetColumnNames();
    const auto               isRepeat = [&](const std::string & column) { return IsWrittenAnyway(*cohort, column); };
    columns.erase(std::remove_if(columns.begin(), columns.end(), isRepeat), columns.end());
    WriteFolderWhole(m_Output, [&](const Path & folder) {
      CsvWriter table(NameColumns(columns));
      Progress  progress("Preparing");
      for (unsigned int row = 0; row < rows; ++row)
      {
        const std::string name = "scan-" + Numbered(row, rows) + DefaultEnding(model->GetGrid());
        WriteImage(model->Prepare(cohort, row), folder / name);
        table.Add(name).Add(cohort->GetLabel(row)).Add(cohort->GetSubject(row)).Add(cohort->GetName(row));
        for (const std::string & column : columns)
        {
          table.AddTextOrNumber(cohort->GetCovariate(row, column));
        }
        table.EndRow();
        progress.Show((row + 1.0) / rows);
      }
      WriteText(folder / "cohort.csv", table.GetText());
    });
    PrintNotes(cohort->GetNotes());
    std::cout << "Wrote " << rows << " images and cohort.csv to " << m_Output << std::endl;
  }

private:
  std::string              m_Model;
  std::vector<std::string> m_Inputs;
  std::string              m_Output;
  TableArguments           m_Table;
};
} // namespace

std::unique_ptr<Command>
MakePrepareCommand()
{
  return std::make_unique<PrepareCommand>();
}
} // namespace itk::lot::cli
