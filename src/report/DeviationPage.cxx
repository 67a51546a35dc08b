#include "report/DeviationPage.h"

#include "base/Error.h"
#include "report/StatisticFigures.h"
#include "report/Svg.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
constexpr std::size_t MostListedDeviations = 10;

std::string
DescribePeakPlace(const Cluster & cluster, const Grid & grid)
{
  std::vector<std::string> coordinates(grid.dimension);
  std::transform(cluster.peak.begin(),
                 cluster.peak.begin() + grid.dimension,
                 coordinates.begin(),
                 [](double coordinate) { return Rounded(std::round(10 * coordinate) / 10 + 0.0); });
  return '(' + JoinTexts(coordinates, ", ") + ')';
}

std::string
DescribeUptakeChange(const Cluster & cluster)
{
  const std::string side = cluster.sign < 0 ? "less uptake" : "more uptake";
  return std::isnan(cluster.effect.value) ? side : WithDecimals(std::abs(cluster.effect.value), 0) + "% " + side;
}

std::string
CountControls(const DeviationTest & test)
{
  return Text(test.GetControls().subjects, " controls", test.GetLabel().empty() ? "" : " labelled " + test.GetLabel());
}

TextTable
ListDeviatingClusters(const Deviation & deviation, const Grid & grid)
{
  const bool hasRegions =
    std::ranges::any_of(deviation.clusters, [](const Cluster & cluster) { return !cluster.regions.empty(); });
  TextTable table{ { "Cluster",
                     "Family-wise p",
                     "Peak z",
                     "Peak, RAS mm",
                     grid.dimension == 3 ? "Volume, mm\xC2\xB3" : "Area, mm\xC2\xB2",
                     "Change, %",
                     hasRegions ? "Regions" : "" } };
  for (std::size_t index = 0; index < std::min(deviation.clusters.size(), MostListedDeviations); ++index)
  {
    const Cluster & cluster = deviation.clusters[index];
    table.push_back({ Text(index + 1),
                      WithDecimals(cluster.p, 3),
                      WithDecimals(cluster.peakStatistic, 1),
                      DescribePeakPlace(cluster, grid),
                      WithDecimals(cluster.volume, cluster.volume < 10 ? 2 : 0),
                      WithDecimals(cluster.effect.value, 1),
                      JoinTexts(cluster.regions, ", ") });
  }
  return table;
}

Section
ShowDeviations(const DeviationTest &   test,
               const Deviation &       deviation,
               const DeviationImages & images,
               const Raster &          underlay)
{
  const auto        threshold = static_cast<float>(test.GetThreshold());
  const std::string level = WithDecimals(threshold, 1);
  StatisticMap      map{ underlay, images.z, "z-score", { deviation.strongest.peak } };
  for (std::size_t index = 1; index < std::min(deviation.clusters.size(), MostListedDeviations); ++index)
  {
    map.peaks.push_back(deviation.clusters[index].peak);
  }
  map.title = "One scan against " + CountControls(test);
  if (!test.CanBeSignificant() || deviation.clusters.empty())
  {
    map.notice = test.CanBeSignificant() ? "Nothing is significant" : "Too few controls for a test";
  }
  map.isUnthresholded = true;
  map.leastTop = threshold;
  const Figure whole =
    DrawMontage("z", Text("The whole z-map. A voxel is in a cluster if its absolute z is above ", level, '.'), map);
  if (deviation.clusters.empty())
  {
    return { "Where", {}, {}, { whole } };
  }

  map.isUnthresholded = false;
  map.leastTop = 0;
  // Where the controls have next to no uptake, a cluster has no percent change to show.
  const bool showsChange =
    std::ranges::none_of(deviation.clusters, [](const Cluster & cluster) { return std::isnan(cluster.effect.value); });
  if (showsChange)
  {
    map.values = images.percentChange;
    map.unit = "change, %";
  }
  for (std::size_t voxel = 0; voxel < images.z.values.size(); ++voxel)
  {
    map.values.values[voxel] = std::abs(images.z.values[voxel]) > threshold ? map.values.values[voxel] : 0;
  }
  return { "Where", {}, {}, { DrawPeakSlices("clusters", "The clusters, through their peaks.", map), whole } };
}

std::string
DescribeDeviationMethods(const DeviationTest & test)
{
  const Model &            model = test.GetModel();
  const Controls &         controls = test.GetControls();
  std::vector<std::string> widths(controls.widths.size());
  std::ranges::transform(controls.widths, widths.begin(), Rounded);
  const char * scaling = model.preparation.UsesTotals() ? "kept in their own units" : "scaled to the same total";
  return Text(
    "The scan was compared, voxel by voxel, with ",
    CountControls(test),
    ", using LinearOptimalTransport's deviation test. All images were ",
    model.preparation.referenceRegion.empty() ? scaling : "divided by their mean in a reference region",
    ". The expected image was ",
    model.options.adjust.empty() ? "the controls' mean"
                                 : "the controls' linear regression on " + JoinTexts(model.options.adjust, ", "),
    ", with each subject weighted equally. The difference from it, less what a small and smooth displacement of the "
    "mean image explains, was smoothed by Gaussians of ",
    JoinTexts(widths, ", "),
    " mm FWHM, and divided by its standard error of prediction, with each voxel's variance averaged with the median "
    "variance of the bright voxels. The z-maps were scaled to the same median peak among held-out controls, "
    "and each voxel took the z furthest from zero. Each of ",
    controls.CountHeldOut(),
    " control subjects was in turn held out of the mean, the slopes and the variance, and tested in the same way. "
    "Two-sided, family-wise p-values are the rank of a peak's absolute z among those controls' highest. "
    "Clusters are voxels of one sign, joined by their faces, with an absolute z above ",
    WithDecimals(test.GetThreshold(), 2),
    test.CanBeSignificant() ? Text(", where p is at most ", SignificanceLevel, '.') : ", the highest of any control.");
}
} // namespace

std::string
SummariseDeviation(const DeviationTest & test, const Deviation & deviation)
{
  const Cluster &   strongest = deviation.strongest;
  const std::string finding = Text(DescribeUptakeChange(strongest),
                                   " at ",
                                   DescribePeakPlace(strongest, test.GetGrid()),
                                   " in RAS mm",
                                   strongest.regions.empty() ? "" : ", in " + strongest.regions[0],
                                   ", with a z of ",
                                   WithDecimals(strongest.peakStatistic, 1),
                                   " and a family-wise p of ",
                                   WithDecimals(strongest.p, 3),
                                   '.');
  if (!test.CanBeSignificant())
  {
    return "The controls are too few for a test. The strongest deviation is " + finding;
  }
  if (deviation.clusters.empty())
  {
    return "Nothing deviates significantly. The strongest deviation is " + finding;
  }
  return Text(deviation.clusters.size(),
              deviation.clusters.size() == 1 ? " cluster deviates" : " clusters deviate",
              " significantly. The strongest deviation is ",
              finding);
}

Report
ReportDeviation(const DeviationTest &   test,
                const Scan &            scan,
                const Deviation &       deviation,
                const DeviationImages & images,
                const Raster &          underlay)
{
  Section summary{
    "Summary", { Text(scan.name, " is compared with ", CountControls(test), ". ", SummariseDeviation(test, deviation)) }
  };
  if (!deviation.flags.empty())
  {
    summary.paragraphs.push_back(Text("Do not trust this result: ", JoinTexts(deviation.flags, "; "), '.'));
  }
  if (!deviation.clusters.empty())
  {
    summary.tables.push_back(ListDeviatingClusters(deviation, test.GetGrid()));
  }
  if (deviation.clusters.size() > MostListedDeviations)
  {
    summary.paragraphs.push_back(
      Text("The first ", MostListedDeviations, " are listed here, and all are in clusters.csv."));
  }
  return {
    "Deviation from controls",
    { summary, ShowDeviations(test, deviation, images, underlay), { "Methods", { DescribeDeviationMethods(test) } } }
  };
}

void
CheckUnderlay(const Grid & underlay, const Grid & common)
{
  if (underlay.dimension != common.dimension)
  {
    Fail("the underlay is ", underlay.dimension, "D, but the model is ", common.dimension, "D");
  }
  const Affine toUnderlay = IndexToIndex(common, underlay);
  bool         overlaps = false;
  ForEachVoxel(common.size, [&](std::size_t, const Shape & index) {
    overlaps = overlaps || FindNearestVoxel(underlay.size, toUnderlay(ToPoint(index))).has_value();
  });
  if (!overlaps)
  {
    Fail("the underlay lies outside the model's images; is it in the same space?");
  }
}
} // namespace itk::lot
