#include "itkTransportCohortWriter.h"

#include "base/Execution.h"
#include "cohort/Labels.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"

#include <set>

namespace itk
{
namespace
{
/** Returns whether the new table's first columns already hold all that this column of the cohort does. */
bool
IsWrittenAnyway(const TransportCohort & cohort, const std::string & column)
{
  const std::map<std::string, std::string lot::Scan::*> written{ { "path", &lot::Scan::name },
                                                                 { "label", &lot::Scan::label },
                                                                 { "subject", &lot::Scan::subject } };
  const auto                                            found = written.find(lot::Canonical(column));
  return found != written.end() &&
         std::all_of(cohort.GetScans().begin(), cohort.GetScans().end(), [&](const lot::Scan & scan) {
           const auto cell = scan.covariates.find(found->first);
           return cell == scan.covariates.end() || lot::LabelKey(cell->second) == lot::LabelKey(scan.*found->second);
         });
}

/** The columns keep their names, except those that would be applied to the prepared images. */
std::vector<std::string>
NameColumns(const std::vector<std::string> & columns)
{
  const std::set<std::string> applied{ "path", "label", "subject", "mask", "fwhm", "series" };
  std::set<std::string>       taken;
  std::transform(columns.begin(), columns.end(), std::inserter(taken, taken.end()), lot::Canonical);
  const auto makeUnique = [&taken](std::string header) {
    while (!taken.insert(lot::Canonical(header)).second)
    {
      header.insert(0, "source_");
    }
    return header;
  };
  std::vector<std::string> headers{ "path", "label", "subject", makeUnique("source") };
  for (const std::string & column : columns)
  {
    headers.push_back(applied.count(lot::Canonical(column)) > 0 ? makeUnique(column) : column);
  }
  return headers;
}
} // namespace

TransportCohortWriter::TransportCohortWriter()
{
  this->AddRequiredInputName("Cohort", 0);
}

void
TransportCohortWriter::GenerateData()
{
  const TransportCohort *   cohort = this->GetCohort();
  const TransportMFAModel * model = this->GetModel();
  const unsigned int        rows = cohort->GetNumberOfRows();
  std::vector<std::string>  columns = cohort->GetColumnNames();
  const auto                isRepeat = [&](const std::string & column) { return IsWrittenAnyway(*cohort, column); };
  columns.erase(std::remove_if(columns.begin(), columns.end(), isRepeat), columns.end());
  const lot::Execution execution(*this);
  lot::WriteFolderWhole(m_FolderName, [&](const lot::Path & folder) {
    lot::CsvWriter table(NameColumns(columns));
    for (unsigned int row = 0; row < rows; ++row)
    {
      const lot::Raster image = model != nullptr ? model->Prepare(cohort, row) : cohort->LoadRaster(row);
      const std::string name = "scan-" + lot::Numbered(row, rows) + lot::DefaultEnding(image.grid);
      lot::WriteImage(image, folder / name);
      table.Add(name).Add(cohort->GetLabel(row)).Add(cohort->GetSubject(row)).Add(cohort->GetName(row));
      for (const std::string & column : columns)
      {
        table.AddTextOrNumber(cohort->GetCovariate(row, column));
      }
      table.EndRow();
      execution.Report((row + 1.0) / rows);
    }
    lot::WriteText(folder / "cohort.csv", table.GetText());
  });
}

void
TransportCohortWriter::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "FolderName: " << m_FolderName << '\n';
}
} // namespace itk
