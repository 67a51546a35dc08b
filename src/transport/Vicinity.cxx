#include "transport/Vicinity.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "transport/smooth/Epsilon.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** A voxel with less than this share of a typical voxel's mass is too faint for anything to grow from. */
constexpr double FaintShare = 1e-3;

/** Takes one axis of a separable distance transform, out to a number of steps. The margin is as wide, and empty along
 * this axis, so a step past the end of a line finds nothing in the next. */
void
SpreadAlong(std::vector<float> & distances, std::size_t stride, std::size_t steps, double spacing)
{
  const std::vector<float> before = distances;
  for (std::size_t step = 1; step <= steps; ++step)
  {
    const auto        added = static_cast<float>(std::pow(static_cast<double>(step) * spacing, 2));
    const std::size_t shift = step * stride;
    const auto        nearer = [added](float own, float other) { return std::min(own, other + added); };
    float *           first = distances.data();
    float *           last = first + distances.size();
    std::transform(first, last - shift, before.data() + shift, first, nearer);
    std::transform(first + shift, last, before.data(), first + shift, nearer);
  }
}

} // namespace

Vicinity::Vicinity(const Density & templateDensity, double reach)
  : m_Blocks(templateDensity.grid)
{
  const Grid & grid = templateDensity.grid;
  Shape        block{ 1, 1, 1 };
  Shape        margin{};
  double       limit = reach;
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    block[axis] = static_cast<std::size_t>(std::min(std::ceil(reach / (4 * grid.spacing[axis])), 1e9));
    m_Blocks.spacing[axis] *= static_cast<double>(block[axis]);
    // The mass may lie anywhere in its block, and a voxel's neighbours are always near.
    limit = std::max(limit, std::max(reach, grid.spacing[axis]) + m_Blocks.spacing[axis] / 2);
  }
  m_Limit = static_cast<float>(limit * limit);
  Triple firstCentre{};
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    margin[axis] = static_cast<std::size_t>(std::min(limit / m_Blocks.spacing[axis], 16.0));
    m_Blocks.size[axis] = CountBlocks(grid.size, block)[axis] + 2 * margin[axis];
    firstCentre[axis] = (ToPoint(block)[axis] - 1) / 2 - ToPoint(margin)[axis] * ToPoint(block)[axis];
  }
  m_Blocks.origin = IndexToWorld(grid)(firstCentre);

  const std::vector<float> & mass = templateDensity.mass;
  const auto                 faint = static_cast<float>(FaintShare * Dot(mass.data(), mass.data(), mass.size()));
  m_Distances.assign(CountVoxels(m_Blocks.size), std::numeric_limits<float>::infinity());
  ForEachVoxel({ 1, grid.size[1], grid.size[2] }, [&](std::size_t line, const Shape & index) {
    float *       distance = &m_Distances[ToOffset(
      m_Blocks.size, { margin[0], margin[1] + index[1] / block[1], margin[2] + index[2] / block[2] })];
    const float * values = &mass[line * grid.size[0]];
    for (std::size_t x = 0; x < grid.size[0]; x += block[0], ++distance)
    {
      if (*distance > 0 && *std::max_element(values + x, values + std::min(x + block[0], grid.size[0])) > faint)
      {
        *distance = 0;
      }
    }
  });
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    SpreadAlong(m_Distances, Strides(m_Blocks.size)[axis], margin[axis], m_Blocks.spacing[axis]);
  }
}

std::vector<std::size_t>
Vicinity::FindRemoteVoxels(const Grid & grid) const
{
  const Affine             toBlocks = Compose(Invert(IndexToWorld(m_Blocks)), IndexToWorld(grid));
  std::vector<std::size_t> remote;
  const auto               isRemote = [this](float distance) { return distance > m_Limit; };
  ForEachVoxel({ 1, grid.size[1], grid.size[2] }, [&](std::size_t line, const Shape & index) {
    Triple place = toBlocks(ToPoint(index));
    // Most lines run along one row of blocks, and most of those lie wholly inside.
    const auto first = FindNearestVoxel(m_Blocks.size, place);
    const auto last = FindNearestVoxel(m_Blocks.size, toBlocks(ToPoint({ grid.size[0] - 1, index[1], index[2] })));
    if (first && last && *first / m_Blocks.size[0] == *last / m_Blocks.size[0] &&
        std::none_of(&m_Distances[std::min(*first, *last)], &m_Distances[std::max(*first, *last)] + 1, isRemote))
    {
      return;
    }
    for (std::size_t x = 0; x < grid.size[0]; ++x)
    {
      const std::optional<std::size_t> block = FindNearestVoxel(m_Blocks.size, place);
      if (!block || isRemote(m_Distances[*block]))
      {
        remote.push_back(line * grid.size[0] + x);
      }
      place = { place[0] + toBlocks.linear[0][0], place[1] + toBlocks.linear[1][0], place[2] + toBlocks.linear[2][0] };
    }
  });
  return remote;
}

MapOptions
ResolveReach(MapOptions options, const Density & templateDensity)
{
  if (options.solver == SolverKind::Exact)
  {
    if (options.reach != AutoReach && options.reach != NoReach)
    {
      Fail("the exact solver is balanced, so it takes no --reach but none or auto; use the smooth solver");
    }
    options.reach = NoReach;
  }
  if (options.reach == AutoReach)
  {
    const Grid & grid = templateDensity.grid;
    const double voxel = std::max(LargestSpacing(grid), std::sqrt(options.blur) * FindBlurSide(grid));
    options.reach = std::max(MeasureRadius(templateDensity) / 4, 2 * voxel);
  }
  return options;
}
} // namespace itk::lot
