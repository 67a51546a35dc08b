#include "grid/Pushforward.h"

#include "base/Error.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace itk::lot
{
std::vector<double>
PushLabels(const Grid &                grid,
           const std::vector<double> & labels,
           const float *               field,
           double                      time,
           const Grid &                destination,
           const Execution &           execution)
{
  constexpr std::size_t mostLabels = 2000;
  std::set<double>      values{ 0 };
  for (const double value : labels)
  {
    if (value != std::floor(value) || (values.insert(value).second && values.size() > mostLabels))
    {
      Fail("a segmentation must hold whole numbers, and at most ", mostLabels, " different ones");
    }
  }

  std::vector<double> moved(CountVoxels(destination.size));
  // A label needs at least this much, so that its fringe does not claim voxels that nothing else reaches.
  std::vector<float> most(moved.size(), static_cast<float>(0.02 * VoxelVolume(destination) / VoxelVolume(grid)));
  Density            indicator{ grid, std::vector<float>(labels.size()) };
  std::size_t        step = 0;
  for (const double label : values)
  {
    std::ranges::transform(
      labels, indicator.mass.begin(), [label](double value) { return value == label ? 1.0F : 0.0F; });
    const std::vector<float> volume =
      Pushforward(indicator, field, time, destination, execution.Step(step++, values.size())).mass;
    for (std::size_t voxel = 0; voxel < volume.size(); ++voxel)
    {
      moved[voxel] = volume[voxel] > most[voxel] ? label : moved[voxel];
      most[voxel] = std::max(most[voxel], volume[voxel]);
    }
  }
  return moved;
}
} // namespace itk::lot
