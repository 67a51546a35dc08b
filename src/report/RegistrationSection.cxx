#include "report/Pages.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "grid/Pushforward.h"
#include "prepare/Alignment.h"
#include "prepare/Moments.h"
#include "report/Panels.h"
#include "report/Svg.h"
#include "statistics/Gram.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** In units of its typical value, so that scans in any units share one scale. */
Raster
ToRelative(const Density & density)
{
  const std::vector<float> & mass = density.mass;
  const double               squares = Dot(mass.data(), mass.data(), mass.size());
  Raster                     image{ density.grid, std::vector<float>(mass.size()) };
  AddScaled(image.values.data(),
            squares > 0 ? static_cast<float>(std::reduce(mass.begin(), mass.end(), 0.0) / squares) : 0,
            mass.data(),
            mass.size());
  return image;
}
} // namespace

Section
ShowRegistration(const Preparation & preparation, const Cohort & cohort, const std::vector<Placement> & placements)
{
  constexpr std::size_t mostShown = 4;
  constexpr std::size_t fewestListed = 8;
  const double          leastScore = preparation.target.leastScore;
  std::vector<double>   scores(placements.size());
  std::ranges::transform(placements, scores.begin(), [](const Placement & each) { return each.score; });
  Rows rows = AllRows(scores.size());
  std::ranges::stable_sort(rows, [&](std::size_t first, std::size_t second) { return scores[first] < scores[second]; });

  const Execution    execution = Execution::WithDefaultThreads();
  const Density      target = AverageDensities(preparation.target.images);
  std::vector<Panel> panels{ { preparation.target.isStandard ? "template" : "mean of the scans", ToRelative(target) } };
  TextTable          table{ { "Scan", "Score", "" } };
  for (std::size_t rank = 0; rank < rows.size() && (rank < fewestListed || scores[rows[rank]] < leastScore); ++rank)
  {
    const Scan &      scan = cohort[rows[rank]];
    const Placement & placement = placements[rows[rank]];
    table.push_back({ scan.name, WithDecimals(placement.score, 2), placement.score < leastScore ? "failed" : "" });
    if (rank < mostShown)
    {
      const Density own = Concerning(scan.Where(), [&] { return LoadScan(scan, preparation, execution).density; });
      panels.push_back({ Text(Shorten(scan.name, 150), ", ", WithDecimals(placement.score, 2)),
                         ToRelative(RegridInside(own, target.grid, placement.motion, execution)) });
    }
  }
  constexpr float            edge = 0.5F;
  PanelStyle                 style{ "relative uptake", MeasureMoments(target).centre };
  const std::vector<float> & levels = panels[0].image.values;
  std::ranges::transform(levels, std::back_inserter(style.outlined), [](float level) { return level > edge; });
  return {
    "Registration",
    { Text("A scan's score is the correlation of its detail with that of the target. The median is ",
           WithDecimals(Quantile(scores, 0.5), 2),
           ", and a scan under ",
           WithDecimals(leastScore, 2),
           " has failed. These are the lowest.") },
    { table },
    { DrawPanels(
      "registration", "The target, and the scans that score lowest, each under the target's outline.", panels, style) }
  };
}
} // namespace itk::lot
