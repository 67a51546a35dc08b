#include "report/ComparisonWording.h"

#include "base/Text.h"
#include "report/Chart.h"
#include "report/EvaluationWording.h"
#include "report/Methods.h"
#include "report/Pages.h"
#include "report/Slice.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
constexpr double MostPercent = 1000;

std::string
Counted(std::size_t count, const std::string & noun)
{
  return Text(count, ' ', noun, count == 1 ? "" : "s");
}

double
ToShownVolume(double volume, const Grid & grid)
{
  constexpr double millilitre = 1000;
  return grid.dimension == 3 ? volume / millilitre : volume;
}

std::string
NameSign(const Cluster & cluster)
{
  if (cluster.sign == 0)
  {
    return {};
  }
  return cluster.sign > 0 ? "gain" : "loss";
}

std::string
WritePeak(const Cluster & cluster, const Grid & grid)
{
  return Text(WriteCoordinate(cluster.peak[0], grid),
              ", ",
              WriteCoordinate(cluster.peak[1], grid),
              grid.dimension == 3 ? ", " + WriteCoordinate(cluster.peak[2], grid) : "");
}

TextTable
WithoutEmptyColumns(TextTable table)
{
  for (std::size_t column = table[0].size(); column-- > 1;)
  {
    if (std::all_of(table.begin() + 1, table.end(), [&](const auto & row) { return row[column].empty(); }))
    {
      for (auto & row : table)
      {
        row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
      }
    }
  }
  return table;
}

std::string
WordSizes(const Comparison & comparison)
{
  std::vector<std::string> groups;
  for (std::size_t group = 0; group < comparison.groups.size(); ++group)
  {
    groups.push_back(Text(comparison.groups[group],
                          " has ",
                          Counted(comparison.groupScans.at(group), "scan"),
                          " of ",
                          Counted(comparison.groupSubjects.at(group), "subject")));
  }
  return Text("The change is ",
              comparison.effect,
              ", from ",
              Counted(comparison.scores.size(), "scan"),
              " of ",
              Counted(comparison.subjects, "subject"),
              groups.empty() ? "" : ": " + JoinWithAnd(groups),
              '.',
              groups.size() > 2 ? " The tests are of all the groups together, but the pictures show only that change. "
                                  "Each cluster names the two groups that its own effect is for."
                                : "");
}

std::string
WordUptake(const Comparison & comparison)
{
  const std::vector<Cluster> clusters = ListSignificant(comparison, "uptake");
  const std::string          alone = Text(" Tested one by one, ",
                                          Counted(comparison.significantVoxelsAlone, "voxel"),
                                          comparison.significantVoxelsAlone == 1 ? " is" : " are",
                                          " significant.");
  if (clusters.empty())
  {
    return "No cluster of uptake is significant at a family-wise p of 0.05." + alone;
  }
  const Cluster & first = clusters[0];
  return Text("Uptake changes in ",
              Counted(clusters.size(), "cluster"),
              " of ",
              Counted(comparison.significantVoxels, "voxel"),
              clusters.size() > 1 ? " in all" : "",
              ", at a family-wise p of at most 0.05. ",
              clusters.size() > 1 ? "The strongest" : "It",
              " has p = ",
              Rounded(first.p),
              ", its peak at (",
              WritePeak(first, comparison.mean.grid),
              ") in RAS mm, and a change of ",
              first.effect.value <= MostPercent ? Interval(first.effect, 1, 1) + " percent"
                                                : "over tenfold, from next to nothing",
              first.contrast.empty() ? "" : " for " + first.contrast,
              '.',
              alone);
}

std::string
WordTransport(const Comparison & comparison)
{
  if (ListSignificant(comparison, "uptake").empty())
  {
    return "Growth and displacement are tested only if a cluster of uptake is significant.";
  }
  const auto word = [&](const std::string & measure, int decimals, const char * unit) -> std::string {
    const std::vector<Cluster> clusters = ListSignificant(comparison, measure);
    if (clusters.empty())
    {
      return "no significant cluster";
    }
    return Text(Counted(clusters.size(), "significant cluster"),
                clusters.size() > 1 ? " (the strongest " : " (",
                "averaging ",
                WithDecimals(clusters[0].effect.value, decimals),
                unit,
                ')');
  };
  const std::string displacement = word("displacement", 2, " mm");
  if (comparison.directionGrowth.values.empty())
  {
    return Text(
      "Displacement has ", displacement, ". Balanced transport has no growth, so it shows any change as displacement.");
  }
  // A gain draws a little mass from all sides, which is significant but nearly cancels over its cluster.
  constexpr double           leastVoxels = 0.1;
  const std::vector<Cluster> moves = ListSignificant(comparison, "displacement");
  const bool                 hasMoved = std::ranges::any_of(moves, [&](const Cluster & move) {
    return move.effect.value > leastVoxels * LargestSpacing(comparison.mean.grid);
  });
  return Text("Growth has ",
              word("growth", 1, "%"),
              ", and displacement has ",
              displacement,
              ". Growth makes up ",
              Percent(comparison.growthShare),
              " of the direction, and displacement the rest.",
              hasMoved ? ""
                       : " No cluster moves significantly by over a tenth of a voxel, so uptake changed in place.");
}
} // namespace

std::vector<Cluster>
ListSignificant(const Comparison & comparison, const std::string & measure)
{
  std::vector<Cluster> clusters;
  std::ranges::copy_if(comparison.clusters, std::back_inserter(clusters), [&](const Cluster & cluster) {
    return cluster.measure == measure && cluster.p <= SignificanceLevel;
  });
  return clusters;
}

std::string
NameGroup(const Comparison & comparison, std::size_t group)
{
  const std::size_t   subjects = comparison.groupSubjects.at(group);
  const std::size_t   scans = comparison.groupScans.at(group);
  const std::string & name = comparison.groups[group];
  return scans == subjects ? WithSize(name, subjects)
                           : Text(name, " (n = ", subjects, ", ", Counted(scans, "scan"), ')');
}

std::string
MakeTitle(const Comparison & comparison)
{
  std::vector<std::string> groups;
  for (std::size_t group = 0; group < comparison.groups.size(); ++group)
  {
    groups.push_back(NameGroup(comparison, group));
  }
  return groups.empty() ? WithSize("Change " + comparison.effect, comparison.subjects)
                        : comparison.effect + ": " + ListNames(groups);
}

std::string
MakeNotice(const Comparison & comparison, bool showsMaps)
{
  const bool hasClusters = !ListSignificant(comparison, "uptake").empty();
  return Text(
    hasClusters ? "" : "No cluster is significant. ",
    comparison.globalP > SignificanceLevel && (showsMaps || !hasClusters)
      ? Text("The global test of the transport maps is not significant (p = ", Rounded(comparison.globalP), ").")
      : "");
}

TextTable
TabulateClusters(const Comparison & comparison, const std::string & measure)
{
  constexpr std::size_t leastListed = 3;
  constexpr std::size_t mostListed = 20;
  const Grid &          grid = comparison.mean.grid;
  const bool            isLength = measure == "displacement";
  const std::size_t     listed = std::clamp(ListSignificant(comparison, measure).size(), leastListed, mostListed);
  TextTable             table{ { "Cluster of " + measure,
                                 "Sign",
                                 grid.dimension == 3 ? "Volume, ml" : "Area, mm²",
                                 "Family-wise p",
                                 "Peak, RAS mm",
                                 isLength ? "Effect, mm" : "Effect, %",
                                 "Contrast",
                                 "Regions" } };
  for (const Cluster & cluster : comparison.clusters)
  {
    if (cluster.measure == measure && table.size() <= listed)
    {
      table.push_back({ Text(table.size(), cluster.p <= SignificanceLevel ? "" : ", not significant"),
                        NameSign(cluster),
                        Rounded(ToShownVolume(cluster.volume, grid)),
                        Rounded(cluster.p),
                        WritePeak(cluster, grid),
                        Interval(cluster.effect, 1, isLength ? 2 : 1),
                        cluster.contrast,
                        ListNames(cluster.regions) });
    }
  }
  return WithoutEmptyColumns(table);
}

TextTable
TabulateRegions(const Comparison & comparison)
{
  const bool hasUnit = comparison.unit != SharesOfTotal;
  TextTable  table{ { "Region",
                      "Name",
                      "Voxels",
                      "Level, " + comparison.unit,
                      "Change, " + comparison.unit,
                      "Change, %",
                      "Contrast",
                      "Family-wise p" } };
  for (const RegionChange & region : comparison.regions)
  {
    table.push_back({ Text(std::llround(region.label)),
                      region.name,
                      Text(region.voxels),
                      hasUnit ? Rounded(region.level) : "",
                      hasUnit ? Rounded(region.change) : "",
                      WithDecimals(region.level > 0 ? 100 * region.change / region.level : NAN, 1),
                      region.contrast,
                      Rounded(region.p) });
  }
  return WithoutEmptyColumns(table);
}

std::vector<std::string>
Summarise(const Comparison & comparison)
{
  return { WordSizes(comparison),
           Text("The global permutation test gives p = ",
                Rounded(comparison.globalP),
                '.',
                std::isnan(comparison.correlation) ? ""
                                                   : Text(" Cross-validated scores have a correlation of ",
                                                          WithDecimals(comparison.correlation, 2),
                                                          " with ",
                                                          comparison.variable,
                                                          '.')),
           WordUptake(comparison),
           WordTransport(comparison) };
}
} // namespace itk::lot
