#include "cli/Command.h"

#include "cli/Inputs.h"
#include "cli/Progress.h"
#include "io/CsvWriter.h"
#include "io/ImageFile.h"

namespace itk::lot::cli
{
namespace
{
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
    const auto         cohort = m_Table.Read(m_Inputs);
    const auto         model = ReadTransportModel(m_Model);
    const unsigned int rows = cohort->GetNumberOfRows();
    WriteFolderWhole(m_Output, [&](const Path & folder) {
      CsvWriter table({ "path", "label", "subject", "source" });
      Progress  progress("Preparing");
      for (unsigned int row = 0; row < rows; ++row)
      {
        const std::string name = "scan-" + Numbered(row, rows) + DefaultEnding(model->GetGrid());
        WriteImage(model->Prepare(cohort, row), folder / name);
        table.Add(name).Add(cohort->GetLabel(row)).Add(cohort->GetSubject(row)).Add(cohort->GetName(row)).EndRow();
        progress.Show((row + 1.0) / rows);
      }
      WriteText(folder / "cohort.csv", table.GetText());
    });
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
