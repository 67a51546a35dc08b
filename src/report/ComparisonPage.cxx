#include "report/Pages.h"

#include "base/Error.h"
#include "grid/Geometry.h"
#include "report/Chart.h"
#include "report/Panels.h"
#include "report/Svg.h"

namespace itk::lot
{
namespace
{
Section
ShowChange(const Comparison & comparison)
{
  const Grid &       grid = comparison.mean.grid;
  std::vector<Panel> panels{ { "all", comparison.mean, {}, comparison.change.values },
                             { "significant", comparison.mean, {}, comparison.change.values } };
  const float        faint = 0.03F * *std::max_element(comparison.mean.values.begin(), comparison.mean.values.end());
  PanelStyle         style{ comparison.unit };
  float              strongest = 0;
  ForEachVoxel(grid.size, [&](std::size_t voxel, const Shape & index) {
    const bool isSignificant = comparison.p.values[voxel] <= SignificanceLevel;
    panels[0].overlay[voxel] *= comparison.mean.values[voxel] > faint ? 1 : 0;
    panels[1].overlay[voxel] *= isSignificant ? 1 : 0;
    if (std::abs(panels[1].overlay[voxel]) > strongest)
    {
      strongest = std::abs(panels[1].overlay[voxel]);
      style.centre = IndexToWorld(grid)(ToPoint(index));
    }
  });
  Section section{ "Uptake gained and lost" };
  if (comparison.unit == SharesOfTotal)
  {
    section.paragraphs.emplace_back("These are shares of each scan's total, so a gain in one place shows as a slight "
                                    "loss everywhere else. For SUVR, give a reference region.");
  }
  section.figures.push_back(
    DrawPanels("change",
               Text("Gain in red and loss in blue: ",
                    comparison.effect,
                    ". Significant means a family-wise p of at most 0.05.",
                    style.centre && grid.dimension == 3 ? " The planes cross at the largest such change." : ""),
               panels,
               style));
  if (!comparison.regions.empty())
  {
    TextTable & table = section.tables.emplace_back(
      TextTable{ { "Region", "Voxels", "Level, " + comparison.unit, "Change", "Relative change", "Family-wise p" } });
    for (const RegionChange & region : comparison.regions)
    {
      table.push_back({ Text(std::lround(region.label)),
                        Text(region.voxels),
                        Rounded(region.level),
                        Rounded(region.change),
                        region.level > 0 ? Percent(region.change / region.level) : "n/a",
                        Rounded(region.p) });
    }
  }
  return section;
}

Section
ShowDirection(const Comparison & comparison)
{
  std::vector<Panel> panels;
  for (const Raster & image : comparison.images)
  {
    panels.push_back({ NameDeviations(static_cast<int>(panels.size()) - 2), image });
  }
  panels[2].arrows = comparison.direction.values;

  const bool hasGroups = !comparison.groups.empty();
  Chart      chart{ "cross-validated score, in SD",
               hasGroups ? "rank within the group" : "variable",
               std::vector<Chart::Series>(hasGroups ? 2 : 1) };
  for (const ScanScore & scan : comparison.scores)
  {
    Curve & curve = chart.series[hasGroups ? static_cast<std::size_t>(scan.variable) : 0].curve;
    curve.x.push_back(scan.score);
    curve.y.push_back(scan.variable);
  }
  for (std::size_t group = 0; group < comparison.groups.size(); ++group)
  {
    Curve & curve = chart.series[group].curve;
    chart.series[group].name = comparison.groups[group];
    std::sort(curve.x.begin(), curve.x.end());
    curve.y = ToStd(VectorXd::LinSpaced(Count(curve.x), 0, 1));
  }
  const PanelStyle style{ comparison.unit == "SUVR" ? "SUVR" : "value", {}, true };
  return { "The direction",
           { "What changes with the score: its covariance with the maps, not the weights that compute it." },
           {},
           { DrawPanels("direction",
                        Text("To the right lies ",
                             hasGroups ? comparison.groups[1] : "more of the variable",
                             ". Arrows show where mass moves, and are not to scale."),
                        panels,
                        style),
             DrawChart("scores", "Each scan's score along a direction that was found without its subject.", chart) } };
}
} // namespace

std::vector<std::string>
Summarise(const Comparison & comparison)
{
  return { Text("The change is ",
                comparison.effect,
                ", from ",
                comparison.scores.size(),
                " scans of ",
                comparison.subjects,
                " subjects. Its unit is: ",
                comparison.unit,
                '.'),
           Text("The global permutation test gives p = ",
                Rounded(comparison.globalP),
                ". Cross-validated scores have a correlation of ",
                Rounded(comparison.correlation),
                " with the variable."),
           Text(comparison.significantVoxels, " voxels gain or lose uptake at a family-wise p of at most 0.05.") };
}

Report
ReportComparison(const Comparison & comparison)
{
  return { "Comparison", { { "Summary", Summarise(comparison) }, ShowChange(comparison), ShowDirection(comparison) } };
}
} // namespace itk::lot
