#include "grid/Ceiling.h"

#include "grid/Geometry.h"

namespace itk::lot
{
namespace
{
/** Shares out a voxel's excess among its neighbours, and lists those that it lifts above the trigger. */
void
Topple(Density & density, std::size_t voxel, float ceiling, float trigger, std::vector<std::size_t> & lifted)
{
  const Grid &                                  grid = density.grid;
  const Shape                                   strides = Strides(grid.size);
  std::array<std::pair<std::size_t, double>, 6> neighbours;
  std::size_t                                   count = 0;
  double                                        weights = 0;
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    const std::size_t index = voxel / strides[axis] % grid.size[axis];
    for (const bool isAbove : { false, true })
    {
      if (isAbove ? index + 1 < grid.size[axis] : index > 0)
      {
        neighbours[count] = { isAbove ? voxel + strides[axis] : voxel - strides[axis],
                              1 / (grid.spacing[axis] * grid.spacing[axis]) };
        weights += neighbours[count++].second;
      }
    }
  }
  const float excess = density.mass[voxel] - ceiling;
  for (std::size_t index = 0; index < count; ++index)
  {
    const auto [neighbour, weight] = neighbours[index];
    const bool wasBelow = density.mass[neighbour] <= trigger;
    density.mass[neighbour] += static_cast<float>(excess * weight / weights);
    density.mass[voxel] = ceiling;
    if (wasBelow && density.mass[neighbour] > trigger)
    {
      lifted.push_back(neighbour);
    }
  }
}
} // namespace

void
SpreadAbove(Density & density, float ceiling)
{
  constexpr int            mostRounds = 200;
  const float              trigger = 1.002F * ceiling;
  std::vector<std::size_t> high;
  for (std::size_t voxel = 0; voxel < density.mass.size(); ++voxel)
  {
    if (density.mass[voxel] > trigger)
    {
      high.push_back(voxel);
    }
  }
  for (int round = 0; round < mostRounds && !high.empty(); ++round)
  {
    std::vector<std::size_t> lifted;
    for (const std::size_t voxel : high)
    {
      Topple(density, voxel, ceiling, trigger, lifted);
    }
    high = std::move(lifted);
  }
}
} // namespace itk::lot
