#include "io/tables/PreparedTables.h"

#include "base/Text.h"
#include "cohort/Labels.h"
#include "io/tables/CsvWriter.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace itk::lot
{
namespace
{
struct AddedColumn
{
  std::string header;
  std::string (*getCell)(const PreparedRow &);
};

/** Returns whether the new table's first columns already hold all that this column of the cohort does. */
bool
IsWrittenAnyway(const Cohort & cohort, const std::string & column)
{
  const std::map<std::string, std::string Scan::*> written{ { "path", &Scan::name },
                                                            { "label", &Scan::label },
                                                            { "subject", &Scan::subject } };
  const auto                                       found = written.find(Canonical(column));
  return found != written.end() && std::all_of(cohort.begin(), cohort.end(), [&](const Scan & scan) {
           const auto cell = scan.covariates.find(found->first);
           return cell == scan.covariates.end() || LabelKey(cell->second) == LabelKey(scan.*found->second);
         });
}

std::vector<AddedColumn>
ListAddedColumns(const std::vector<PreparedRow> & rows)
{
  const auto holdsForAny = [&rows](const auto & test) { return std::any_of(rows.begin(), rows.end(), test); };
  const bool hasScores = holdsForAny([](const PreparedRow & row) { return !std::isnan(row.placement.score); });
  std::vector<AddedColumn> added;
  if (hasScores)
  {
    added.push_back({ "registration_score", [](const PreparedRow & row) {
                       return std::isnan(row.placement.score) ? "" : Text(row.placement.score);
                     } });
  }
  if (hasScores || holdsForAny([](const PreparedRow & row) { return !row.flags.empty(); }))
  {
    added.push_back({ "flag", [](const PreparedRow & row) { return JoinTexts(row.flags, "; "); } });
  }
  if (holdsForAny([](const PreparedRow & row) { return !row.transform.empty(); }))
  {
    added.push_back({ "transform", [](const PreparedRow & row) { return row.transform; } });
  }
  return added;
}

/** The columns keep their names, except those that would be applied to the prepared images, or are written anew. */
std::vector<std::string>
NamePreparedColumns(const std::vector<std::string> & columns, const std::vector<AddedColumn> & added)
{
  std::vector<std::string> last(added.size());
  std::transform(added.begin(), added.end(), last.begin(), [](const AddedColumn & column) { return column.header; });
  std::set<std::string> renamed{ "path", "label", "subject", "mask", "fwhm", "series" };
  renamed.insert(last.begin(), last.end());
  std::set<std::string> taken;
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
    headers.push_back(renamed.count(Canonical(column)) > 0 ? makeUnique(column) : column);
  }
  headers.insert(headers.end(), last.begin(), last.end());
  return headers;
}

std::string
FindRegionName(const Atlas & atlas, double label)
{
  const auto named = atlas.names.find(label);
  return named == atlas.names.end() ? "" : named->second;
}
} // namespace

std::string
FormatPreparedCohort(const Cohort & cohort, std::vector<std::string> columns, const std::vector<PreparedRow> & rows)
{
  const auto isRepeat = [&](const std::string & column) { return IsWrittenAnyway(cohort, column); };
  columns.erase(std::remove_if(columns.begin(), columns.end(), isRepeat), columns.end());
  const std::vector<AddedColumn> added = ListAddedColumns(rows);
  CsvWriter                      table(NamePreparedColumns(columns, added));
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    const Scan & scan = cohort[row];
    table.Add(rows[row].path).Add(scan.label).Add(scan.subject).Add(scan.name);
    for (const std::string & column : columns)
    {
      const auto cell = scan.covariates.find(Canonical(column));
      table.AddTextOrNumber(cell == scan.covariates.end() ? "" : cell->second);
    }
    for (const AddedColumn & column : added)
    {
      table.AddTextOrNumber(column.getCell(rows[row]));
    }
    table.EndRow();
  }
  return table.GetText();
}

std::string
FormatRegionMeans(const Cohort & cohort, const Atlas & atlas, const std::vector<PreparedRow> & rows)
{
  constexpr int meanDigits = 6;
  constexpr int coverageDigits = 3;
  CsvWriter     table({ "path", "label", "subject", "region", "name", "mean", "unit", "voxels", "coverage" });
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    for (const RegionMean & region : rows[row].regions)
    {
      table.Add(rows[row].path).Add(cohort[row].label).Add(cohort[row].subject);
      table.Add(region.label, std::numeric_limits<double>::digits10).Add(FindRegionName(atlas, region.label));
      table.Add(region.mean, meanDigits).Add(rows[row].unit);
      table.Add(static_cast<double>(region.voxels)).Add(region.coverage, coverageDigits).EndRow();
    }
  }
  return table.GetText();
}

void
NotePartialRegions(const Atlas & atlas, const std::vector<PreparedRow> & rows, Notes & notes)
{
  constexpr double                       wholeCoverage = 0.99;
  std::vector<std::pair<double, double>> partial;
  for (std::size_t index = 0; index < rows.at(0).regions.size(); ++index)
  {
    double least = 1;
    for (const PreparedRow & row : rows)
    {
      least = std::min(least, row.regions[index].coverage);
    }
    if (least < wholeCoverage)
    {
      partial.emplace_back(least, rows[0].regions[index].label);
    }
  }
  std::sort(partial.begin(), partial.end());
  std::vector<std::string> names;
  for (const auto & [coverage, label] : partial)
  {
    const std::string name = FindRegionName(atlas, label);
    names.push_back(Text(name.empty() ? Text("region ", std::llround(label)) : name, " (", Percent(coverage), ')'));
  }
  if (!names.empty())
  {
    notes.push_back(Text("The grid, the field of view or a mask covers only part of these regions, so their means are "
                         "of that part, and empty if there is none: ",
                         ListNames(names),
                         '.'));
  }
}
} // namespace itk::lot
