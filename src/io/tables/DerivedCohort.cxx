#include "io/tables/DerivedCohort.h"

#include "cohort/Labels.h"
#include "cohort/Spelling.h"
#include "io/tables/CsvWriter.h"

#include <algorithm>
#include <iterator>

namespace itk::lot
{
namespace
{
/** Returns whether the new table's first columns already hold all that this column of the cohort does. */
bool
IsWrittenAnyway(const Cohort & cohort, const std::string & column)
{
  const std::map<std::string, std::string Scan::*> written{ { "path", &Scan::name },
                                                            { "label", &Scan::label },
                                                            { "subject", &Scan::subject } };
  const auto                                       found = written.find(Canonical(column));
  return found != written.end() && std::ranges::all_of(cohort, [&](const Scan & scan) {
           const auto cell = scan.covariates.find(found->first);
           return cell == scan.covariates.end() || LabelKey(cell->second) == LabelKey(scan.*found->second);
         });
}

std::vector<std::string>
NameDerivedColumns(const std::vector<std::string> & columns, const DerivedCohort & derived)
{
  std::set<std::string> renamed = derived.spent;
  renamed.insert({ "path", "label", "subject" });
  for (const AddedColumn & column : derived.added)
  {
    renamed.insert(Canonical(column.header));
  }
  std::set<std::string> taken;
  std::ranges::transform(columns, std::inserter(taken, taken.end()), Canonical);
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
    headers.push_back(renamed.contains(Canonical(column)) ? makeUnique(column) : column);
  }
  for (const AddedColumn & column : derived.added)
  {
    headers.push_back(column.header);
  }
  return headers;
}
} // namespace

std::string
FormatDerivedCohort(const Cohort & cohort, std::vector<std::string> columns, const DerivedCohort & derived)
{
  const auto isRepeat = [&](const std::string & column) { return IsWrittenAnyway(cohort, column); };
  std::erase_if(columns, isRepeat);
  CsvWriter table(NameDerivedColumns(columns, derived));
  for (std::size_t row = 0; row < derived.paths.size(); ++row)
  {
    const Scan & scan = cohort[row / (derived.paths.size() / cohort.size())];
    table.Add(derived.paths[row]).Add(scan.label).Add(scan.subject).Add(scan.name);
    for (const std::string & column : columns)
    {
      const auto cell = scan.covariates.find(Canonical(column));
      table.AddTextOrNumber(cell == scan.covariates.end() ? "" : cell->second);
    }
    for (const AddedColumn & column : derived.added)
    {
      table.AddTextOrNumber(column.cells[row]);
    }
    table.EndRow();
  }
  return table.GetText();
}
} // namespace itk::lot
