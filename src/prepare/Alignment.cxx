#include "prepare/Alignment.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "prepare/Moments.h"
#include "statistics/Gram.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
std::vector<Placement>
FitMoments(const Cohort & cohort, Preparation & preparation, const Execution & execution)
{
  std::vector<Moments> moments(cohort.size());
  ForEachScan(cohort, preparation, execution, [&](std::size_t row, const LoadedScan & scan, const Execution &) {
    moments[row] = MeasureMoments(scan.density);
  });
  const auto count = static_cast<double>(cohort.size());
  preparation.spreads = { 1, 1, 1 };
  for (const Moments & each : moments)
  {
    for (std::size_t axis = 0; axis < each.dimension; ++axis)
    {
      preparation.centre[axis] += each.centre[axis] / count;
      preparation.spreads[axis] *= std::pow(UprightSpreads(each)[axis], 1 / count);
    }
  }
  std::vector<Placement> placements(cohort.size());
  std::ranges::transform(moments, placements.begin(), [&](const Moments & each) {
    return Placement{ preparation.options.align == Alignment::Centre
                        ? MoveCentre(each, preparation.centre)
                        : MatchMoments(each, preparation.centre, preparation.spreads) };
  });
  return placements;
}

/** The mean of a few scans registered to the present target. One scan would favour those that are like it. */
Density
AverageTarget(const Cohort & cohort, const Preparation & preparation, const Execution & execution)
{
  const Cohort         few = Select(cohort, SpaceEvenly(cohort.size(), 8));
  const Grid &         grid = preparation.target.images[0].grid;
  std::vector<Density> moved(few.size());
  ForEachScan(few, preparation, execution, [&](std::size_t index, const LoadedScan & scan, const Execution & threads) {
    moved[index] = RegridInside(scan.density, grid, FindPlacement(preparation, scan.density).motion, threads);
  });
  return AverageDensities(moved);
}

/** Sets the score that counts as a failure from those that the scans reach, and tries again with any that are near it.
 */
void
RetryOutliers(const Cohort &           cohort,
              std::vector<Placement> & placements,
              Preparation &            preparation,
              const Execution &        execution)
{
  constexpr double    leastShortfall = 0.2;
  constexpr double    deviations = 5;
  std::vector<double> scores;
  for (const Placement & placement : placements)
  {
    if (!std::isnan(placement.score))
    {
      scores.push_back(placement.score);
    }
  }
  // The upper half gives the spread, since failures lie in the lower one.
  const double             median = Quantile(scores, 0.5);
  const double             shortfall = std::max(leastShortfall, deviations * (Quantile(scores, 0.84) - median));
  const RegistrationTarget earlier{ {}, false, preparation.target.leastScore };
  preparation.target.leastScore = std::max(earlier.leastScore, median - shortfall);
  Rows doubtful = AllRows(cohort.size());
  std::erase_if(doubtful, [&](std::size_t row) {
    return !preparation.target.CallsForRetry(placements[row].score) || earlier.CallsForRetry(placements[row].score);
  });
  ForEachScan(Select(cohort, doubtful),
              preparation,
              execution,
              [&](std::size_t index, const LoadedScan & scan, const Execution &) {
                placements[doubtful[index]] = FindPlacement(preparation, scan.density);
              });
}

std::vector<Placement>
FitRegistration(const Cohort &    cohort,
                std::size_t       anchor,
                bool              isAnchorFixed,
                Preparation &     preparation,
                const Execution & execution)
{
  if (!preparation.target.isStandard)
  {
    ForEachScan({ cohort[anchor] },
                preparation,
                execution.Stage(0, 0),
                [&](std::size_t, const LoadedScan & scan, const Execution & threads) {
                  preparation.target.images = { Regrid(scan.density, Straighten(scan.density.grid), threads) };
                });
  }
  if (!preparation.target.isStandard && !isAnchorFixed)
  {
    preparation.target.images = { AverageTarget(cohort, preparation, execution.Stage(0, 0.2)) };
  }
  std::vector<Placement> placements(cohort.size());
  ForEachScan(
    cohort, preparation, execution.Stage(0.2, 0.95), [&](std::size_t row, const LoadedScan & scan, const Execution &) {
      placements[row] = isAnchorFixed && row == anchor ? Placement() : FindPlacement(preparation, scan.density);
    });
  RetryOutliers(cohort, placements, preparation, execution.Stage(0.95, 1));
  return placements;
}
} // namespace

Density
AverageDensities(const std::vector<Density> & images)
{
  Raster sum{ images[0].grid, std::vector<float>(images[0].mass.size()) };
  for (const Density & image : images)
  {
    AddScaled(sum.values.data(), 1, image.mass.data(), sum.values.size());
  }
  return ToDensity(std::move(sum));
}

void
ForEachScan(const Cohort &                                                            cohort,
            const Preparation &                                                       preparation,
            const Execution &                                                         execution,
            const std::function<void(std::size_t, LoadedScan &, const Execution &)> & work)
{
  execution.ForEachItem(cohort.size(), [&](std::size_t row, const Execution & threads) {
    Concerning(cohort[row].Where(), [&] {
      LoadedScan scan = LoadScan(cohort[row], preparation, threads);
      work(row, scan, threads);
    });
  });
}

std::vector<Placement>
FitAlignment(const Cohort &    cohort,
             std::size_t       anchor,
             bool              isAnchorFixed,
             Preparation &     preparation,
             const Execution & execution)
{
  if (preparation.options.align == Alignment::None)
  {
    return std::vector<Placement>(cohort.size());
  }
  std::vector<Placement> placements = preparation.SharesSpace()
                                        ? FitRegistration(cohort, anchor, isAnchorFixed, preparation, execution)
                                        : FitMoments(cohort, preparation, execution);
  if (isAnchorFixed)
  {
    const Affine back = Invert(placements[anchor].motion);
    for (Placement & placement : placements)
    {
      placement.motion = Compose(back, placement.motion);
    }
  }
  return placements;
}
} // namespace itk::lot
