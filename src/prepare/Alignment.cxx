#include "prepare/Alignment.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "prepare/Moments.h"

#include <cmath>

namespace itk::lot
{
namespace
{
std::vector<Affine>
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
  std::vector<Affine> motions(cohort.size());
  std::transform(moments.begin(), moments.end(), motions.begin(), [&](const Moments & each) {
    return preparation.options.align == Alignment::Centre ? MoveCentre(each, preparation.centre)
                                                          : MatchMoments(each, preparation.centre, preparation.spreads);
  });
  return motions;
}

/** The mean of a few scans registered to the present target. One scan would favour those that are like it. */
Density
AverageTarget(const Cohort & cohort, const Preparation & preparation, const Execution & execution)
{
  const std::size_t count = std::min<std::size_t>(cohort.size(), 8);
  Cohort            few;
  for (std::size_t index = 0; index < count; ++index)
  {
    few.push_back(cohort[index * (cohort.size() - 1) / std::max<std::size_t>(1, count - 1)]);
  }
  const Grid &         grid = preparation.target.grid;
  std::vector<Density> moved(count);
  ForEachScan(few, preparation, execution, [&](std::size_t index, const LoadedScan & scan, const Execution & threads) {
    moved[index] = RegridInside(scan.density, grid, FindMotion(preparation, scan.density), threads);
  });
  Raster sum{ grid, std::vector<float>(CountVoxels(grid.size)) };
  for (const Density & density : moved)
  {
    AddScaled(sum.values.data(), 1, density.mass.data(), sum.values.size());
  }
  return ToDensity(std::move(sum));
}

std::vector<Affine>
FitRegistration(const Cohort &    cohort,
                std::size_t       anchor,
                bool              isAnchorFixed,
                Preparation &     preparation,
                const Execution & execution)
{
  ForEachScan({ cohort[anchor] },
              preparation,
              execution.Stage(0, 0),
              [&](std::size_t, const LoadedScan & scan, const Execution & threads) {
                preparation.target = Regrid(scan.density, Straighten(scan.density.grid), threads);
              });
  if (!isAnchorFixed)
  {
    preparation.target = AverageTarget(cohort, preparation, execution.Stage(0, 0.2));
  }
  std::vector<Affine> motions(cohort.size());
  ForEachScan(
    cohort, preparation, execution.Stage(0.2, 1), [&](std::size_t row, const LoadedScan & scan, const Execution &) {
      motions[row] = isAnchorFixed && row == anchor ? Affine() : FindMotion(preparation, scan.density);
    });
  return motions;
}
} // namespace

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

std::vector<Affine>
FitAlignment(const Cohort &    cohort,
             std::size_t       anchor,
             bool              isAnchorFixed,
             Preparation &     preparation,
             const Execution & execution)
{
  if (preparation.options.align == Alignment::None)
  {
    return std::vector<Affine>(cohort.size());
  }
  std::vector<Affine> motions = preparation.SharesSpace()
                                  ? FitRegistration(cohort, anchor, isAnchorFixed, preparation, execution)
                                  : FitMoments(cohort, preparation, execution);
  if (isAnchorFixed)
  {
    std::transform(motions.begin(),
                   motions.end(),
                   motions.begin(),
                   [back = Invert(motions[anchor])](const Affine & motion) { return Compose(back, motion); });
  }
  return motions;
}
} // namespace itk::lot
