#include "prepare/RegistrationLevel.h"

#include "grid/Blur.h"
#include "statistics/LeastSquares.h"
#include "statistics/Metrics.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
Triple
ToVoxelUnits(const Grid & grid, double length)
{
  return { length / grid.spacing[0], length / grid.spacing[1], grid.dimension == 3 ? length / grid.spacing[2] : 0 };
}

Rows
ListKnown(const VectorXd & values)
{
  return FindPositiveEntries(values.array().isFinite().cast<double>());
}

double
Interpolate(const Raster & image, const Triple & index)
{
  const Shape & size = image.grid.size;
  if (!FindNearestVoxel(size, index))
  {
    return NAN;
  }
  double sum = 0;
  ForEachVoxel({ 2, 2, 2 }, [&](std::size_t, const Shape & corner) {
    double weight = 1;
    Shape  voxel{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const double place = std::clamp(index[axis], 0.0, static_cast<double>(size[axis] - 1));
      const double beyond = place - std::floor(place);
      voxel[axis] = std::min(static_cast<std::size_t>(place) + corner[axis], size[axis] - 1);
      weight *= corner[axis] == 1 ? beyond : 1 - beyond;
    }
    sum += weight * image.values[ToOffset(size, voxel)];
  });
  return sum;
}
} // namespace

Raster
MakeLevel(const Density & density, double sigma, double side)
{
  Shape block{ 1, 1, 1 };
  for (std::size_t axis = 0; axis < density.grid.dimension; ++axis)
  {
    block[axis] =
      std::clamp<std::size_t>(static_cast<std::size_t>(side / density.grid.spacing[axis]), 1, density.grid.size[axis]);
  }
  Raster level{ GridOfBlocks(density.grid, block), {} };
  Blur(density.grid.size, ToVoxelUnits(density.grid, sigma), block).Apply(density.mass.data(), level.values);
  const float peak = *std::ranges::max_element(level.values);
  std::ranges::transform(level.values, level.values.begin(), [peak](float value) { return 1000 * value / peak; });
  return level;
}

Probes::Probes(const Raster & level, double leastShare)
{
  const VectorXd values = Eigen::VectorXf::Map(level.values.data(), Count(level.values)).cast<double>();
  const Affine   toWorld = IndexToWorld(level.grid);
  voxels = FindPositiveEntries(values.array() - leastShare * values.squaredNorm() / values.sum());
  for (const std::size_t voxel : voxels)
  {
    points.push_back(toWorld(ToPoint(ToIndex(level.grid.size, voxel))));
  }
}

VectorXd
Probes::Read(const Raster & level) const
{
  return VectorXd::NullaryExpr(Count(voxels), [&](EigenIndex probe) { return level.values[voxels[probe]]; });
}

VectorXd
Probes::Sample(const Raster & level, const Affine & toScan) const
{
  const Affine toIndex = Compose(Invert(IndexToWorld(level.grid)), toScan);
  return VectorXd::NullaryExpr(Count(points),
                               [&](EigenIndex probe) { return Interpolate(level, toIndex(points[probe])); });
}

double
CorrelateKnown(const VectorXd & target, const VectorXd & scan)
{
  const Rows   known = ListKnown(scan);
  const double share = static_cast<double>(known.size()) / static_cast<double>(std::max<EigenIndex>(1, scan.size()));
  return known.size() < 2 ? 0
                          : std::min(1.0, 2 * share) * Correlation(SelectRows(target, known), SelectRows(scan, known));
}

Raster
KeepDetail(Raster level, double sigma)
{
  std::vector<float> smooth;
  Blur(level.grid.size, ToVoxelUnits(level.grid, sigma)).Apply(level.values.data(), smooth);
  std::transform(level.values.begin(), level.values.end(), smooth.begin(), level.values.begin(), std::minus<>());
  return level;
}

VectorXd
FindMixture(const MatrixXd & targets, const VectorXd & scan)
{
  const Rows known = ListKnown(scan);
  for (Rows active = AllRows(targets.cols()); !active.empty() && !known.empty();)
  {
    const VectorXd fitted =
      SolveLeastSquares(AppendOnes(Select(targets, known, active)), SelectRows(scan, known)).topRows(Count(active));
    EigenIndex least = 0;
    if (fitted.minCoeff(&least) > 0)
    {
      VectorXd weights = VectorXd::Zero(targets.cols());
      AssignRows(weights, active, fitted / fitted.sum());
      return weights;
    }
    active.erase(active.begin() + least);
  }
  return VectorXd::Constant(targets.cols(), 1 / static_cast<double>(targets.cols()));
}

Triple
SearchShifts(const Probes & probes, const VectorXd & target, const Raster & scan)
{
  // One probe in the middle is put on every second voxel, so the others' offsets are the same each time.
  const Affine       toIndex = Invert(IndexToWorld(scan.grid));
  const Triple       anchor = probes.points[probes.points.size() / 2];
  const Triple       start = toIndex(anchor);
  std::vector<Shape> offsets;
  for (const Triple & point : probes.points)
  {
    // Offsets below zero wrap round, so one comparison finds both ends of an axis.
    const Triple place = toIndex(point);
    offsets.push_back({ static_cast<std::size_t>(std::lround(place[0] - start[0])),
                        static_cast<std::size_t>(std::lround(place[1] - start[1])),
                        static_cast<std::size_t>(std::lround(place[2] - start[2])) });
  }
  const VectorXd centred = target.array() - target.mean();
  const Shape &  size = scan.grid.size;
  double         highest = 0;
  Triple         best = anchor;
  ForEachVoxel(CountBlocks(size, { 2, 2, 2 }), [&](std::size_t, const Shape & half) {
    double sum = 0;
    double squares = 0;
    double product = 0;
    for (EigenIndex probe = 0; probe < centred.size(); ++probe)
    {
      const Shape index{ 2 * half[0] + offsets[probe][0],
                         2 * half[1] + offsets[probe][1],
                         2 * half[2] + offsets[probe][2] };
      if (index[0] < size[0] && index[1] < size[1] && index[2] < size[2])
      {
        const double value = scan.values[ToOffset(size, index)];
        sum += value;
        squares += value * value;
        product += value * centred(probe);
      }
    }
    if (const double match = product / std::sqrt(squares - sum * sum / static_cast<double>(centred.size()) + 1);
        match > highest)
    {
      highest = match;
      best = IndexToWorld(scan.grid)(ToPoint({ 2 * half[0], 2 * half[1], 2 * half[2] }));
    }
  });
  return { best[0] - anchor[0], best[1] - anchor[1], best[2] - anchor[2] };
}
} // namespace itk::lot
