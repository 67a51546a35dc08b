#include "report/Pages.h"

#include "base/Text.h"
#include "grid/Geometry.h"
#include "prepare/PreparationFit.h"
#include "report/Chart.h"
#include "report/ComparisonWording.h"
#include "report/Methods.h"
#include "report/Panels.h"
#include "report/StatisticFigures.h"
#include "statistics/Gram.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
constexpr const char * ColourWords = "Gain is red to yellow, and loss is blue to cyan. ";

/** Returns the mean of the values, each weighed by itself, so that an empty background does not count. */
double
FindTypicalUptake(const Raster & image)
{
  const VectorXd values = Eigen::VectorXf::Map(image.values.data(), Count(image.values)).cast<double>();
  return values.squaredNorm() / values.sum();
}

Section
ShowClusters(const Comparison & comparison, StatisticMap map)
{
  Section section{ "Clusters" };
  if (const TextTable table = TabulateClusters(comparison, "uptake"); table.size() > 1)
  {
    section.tables.push_back(table);
    section.paragraphs.emplace_back("These are the leading clusters, and clusters.csv has all. An effect is the mean "
                                    "over its cluster, with a 95% interval. It "
                                    "tends to be too large, since the same scans chose the cluster.");
  }
  if (map.peaks.empty())
  {
    section.paragraphs.emplace_back("No cluster is significant.");
    return section;
  }
  std::transform(map.values.values.begin(),
                 map.values.values.end(),
                 comparison.p.values.begin(),
                 map.values.values.begin(),
                 [](float change, float p) { return p <= static_cast<float>(SignificanceLevel) ? change : 0; });
  map.title += ". Clusters at family-wise p ≤ 0.05";
  if (comparison.mean.grid.dimension == 2)
  {
    section.figures = { DrawPeakSlices(
      "clusters", Text("The significant clusters, numbered as in the table. ", ColourWords), map) };
    return section;
  }
  section.figures = {
    DrawPeakSlices(
      "clusters",
      Text("The significant clusters, through the leading peaks. ", ColourWords, "Coordinates are RAS mm."),
      map),
    DrawMontage("clusters-montage", "The significant clusters in axial slices.", map),
    DrawProjection("clusters-projection",
                   "The largest significant change along each line of sight. Peaks are numbered as in the table.",
                   map)
  };
  return section;
}

Section
ShowWholeChange(const Comparison & comparison, StatisticMap map)
{
  Section section{ "Uptake gained and lost" };
  if (comparison.unit == SharesOfTotal)
  {
    section.paragraphs.emplace_back("Each scan was scaled to one total, so a gain in one place shows as a slight "
                                    "loss everywhere else. For SUVR, give a reference region.");
  }
  // A percentage of next to nothing is noise, and would take over the colour scale.
  constexpr double faintShare = 0.15;
  const double     faint = faintShare * FindTypicalUptake(comparison.mean);
  for (std::size_t voxel = 0; voxel < map.values.values.size(); ++voxel)
  {
    if (comparison.mean.values[voxel] < faint && comparison.p.values[voxel] > static_cast<float>(SignificanceLevel))
    {
      map.values.values[voxel] = 0;
    }
  }
  map.title += ". No threshold";
  map.isUnthresholded = true;
  section.figures.push_back(DrawMontage(
    "change", Text("The change, whether significant or not, wherever uptake is not faint. ", ColourWords), map));
  return section;
}

Figure
DrawScores(const Comparison & comparison)
{
  Chart chart{ comparison.variable,
               "cross-validated score, in SD",
               std::vector<Chart::Series>(std::max<std::size_t>(1, comparison.groups.size())) };
  chart.categories = comparison.groups;
  chart.notice = MakeNotice(comparison, true);
  chart.series[0].name = WithSize("subjects", comparison.subjects);
  for (std::size_t group = 0; group < comparison.groups.size(); ++group)
  {
    chart.series[group].name = NameGroup(comparison, group);
  }
  for (const ScanScore & scan : comparison.scores)
  {
    Curve & curve = chart.series[comparison.groups.empty() ? 0 : static_cast<std::size_t>(scan.variable)].curve;
    curve.x.push_back(scan.variable);
    curve.y.push_back(scan.score);
  }
  return DrawChart("scores", "Each scan's score along a direction that was found without its subject.", chart);
}

Section
ShowDirection(const Comparison & comparison, const StatisticMap & map)
{
  Section section{ "Changed or moved",
                   { "The direction is the change in the transport maps. Its growth makes uptake rise or fall in "
                     "place, and its displacement moves it." } };
  for (const char * measure : { "growth", "displacement" })
  {
    if (const TextTable table = TabulateClusters(comparison, measure); table.size() > 1 && !map.peaks.empty())
    {
      section.tables.push_back(table);
    }
  }
  const bool   hasUnit = comparison.unit != SharesOfTotal;
  const double scale = hasUnit ? 1 : 100 / FindTypicalUptake(comparison.mean);
  PanelStyle   style{ hasUnit ? comparison.unit : "% of typical uptake" };
  style.slides = true;
  style.title = map.title;
  style.notice = MakeNotice(comparison, true);
  style.arrowsPer = comparison.groups.empty() ? "per SD of " + comparison.variable : "between the groups";
  if (!map.peaks.empty())
  {
    style.centre = ToRas(map.peaks[0]);
  }
  std::vector<Panel> panels;
  for (std::size_t step = 0; step < comparison.images.size(); ++step)
  {
    panels.push_back({ comparison.imageNames.at(step), comparison.images[step] });
    for (float & value : panels.back().image.values)
    {
      value *= static_cast<float>(scale);
    }
  }
  // Two groups lie two steps apart.
  std::vector<float> & arrows = panels.at(panels.size() / 2).arrows;
  std::ranges::transform(comparison.direction.values,
                         std::back_inserter(arrows),
                         [steps = comparison.groups.empty() ? 1.0F : 2.0F](float step) { return steps * step; });
  section.figures = {
    DrawPanels("direction",
               "The mean image, carried along the direction. Arrows show where uptake moves as the slider goes right.",
               panels,
               style),
    DrawScores(comparison)
  };
  return section;
}
} // namespace

Report
ReportComparison(const Comparison & comparison, const Raster & underlay)
{
  StatisticMap map{ underlay.values.empty() ? comparison.mean : underlay,
                    comparison.percentChange,
                    "change in uptake, %" };
  map.title = MakeTitle(comparison);
  map.notice = MakeNotice(comparison, false);
  for (const Cluster & cluster : ListSignificant(comparison, "uptake"))
  {
    map.peaks.push_back(cluster.peak);
  }
  Report report{
    "Comparison",
    { { "Summary", Summarise(comparison) }, ShowClusters(comparison, map), ShowWholeChange(comparison, map) }
  };
  if (!comparison.regions.empty())
  {
    report.sections.push_back({ "Regions", {}, { TabulateRegions(comparison) } });
  }
  report.sections.push_back(ShowDirection(comparison, map));
  std::vector<std::string> methods = comparison.methods;
  if (comparison.scans)
  {
    const auto & [cohort, fitted] = *comparison.scans;
    if (fitted.preparation.Registers())
    {
      report.sections.push_back(ShowRegistration(fitted.preparation, cohort, fitted.placements));
    }
    methods.insert(methods.begin(), WordPreparation(fitted.preparation));
  }
  methods.insert(methods.begin(), Summarise(comparison).at(0));
  report.sections.push_back(MakeMethodsSection(methods));
  return report;
}
} // namespace itk::lot
