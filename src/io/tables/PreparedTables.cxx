#include "io/tables/PreparedTables.h"

#include "base/Text.h"
#include "io/tables/CsvWriter.h"
#include "io/tables/DerivedCohort.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
std::vector<AddedColumn>
ListAddedColumns(const std::vector<PreparedRow> & rows)
{
  AddedColumn scores{ "registration_score", {} };
  AddedColumn flags{ "flag", {} };
  AddedColumn transforms{ "transform", {} };
  for (const PreparedRow & row : rows)
  {
    scores.cells.push_back(std::isnan(row.placement.score) ? "" : Text(row.placement.score));
    flags.cells.push_back(JoinTexts(row.flags, "; "));
    transforms.cells.push_back(row.transform);
  }
  const auto               isUsed = [](const AddedColumn & column) { return !JoinTexts(column.cells, "").empty(); };
  std::vector<AddedColumn> added;
  if (isUsed(scores))
  {
    added.push_back(scores);
  }
  if (isUsed(scores) || isUsed(flags))
  {
    added.push_back(flags);
  }
  if (isUsed(transforms))
  {
    added.push_back(transforms);
  }
  return added;
}

std::string
FindRegionName(const Atlas & atlas, double label)
{
  const auto named = atlas.names.find(label);
  return named == atlas.names.end() ? "" : named->second;
}
} // namespace

std::string
FormatPreparedCohort(const Cohort &                   cohort,
                     const std::vector<std::string> & columns,
                     const std::vector<PreparedRow> & rows)
{
  DerivedCohort derived{ {}, ListAddedColumns(rows), { "mask", "fwhm", "series" } };
  for (const PreparedRow & row : rows)
  {
    derived.paths.push_back(row.path);
  }
  return FormatDerivedCohort(cohort, columns, derived);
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
  std::ranges::sort(partial);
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
