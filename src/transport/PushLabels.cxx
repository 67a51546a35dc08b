#include "transport/Pushforward.h"

#include "transport/Error.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace itk::lot
{
Raster
PushLabels(const Raster &    labels,
           const float *     field,
           double            time,
           const Grid &      destination,
           const Execution & execution)
{
  constexpr std::size_t mostLabels = 2000;
  std::set<float>       values{ 0 };
  for (const float value : labels.values)
  {
    if (value != std::floor(value) || (values.insert(value).second && values.size() > mostLabels))
    {
      Fail("a segmentation must hold whole numbers, and at most ", mostLabels, " different ones");
    }
  }

  Raster moved{ destination, std::vector<float>(CountVoxels(destination.size)) };
  // A label needs at least this much, so that its fringe does not claim voxels that nothing else reaches.
  std::vector<float> most(moved.values.size(),
                          static_cast<float>(0.02 * VoxelVolume(destination) / VoxelVolume(labels.grid)));
  Density            indicator{ labels.grid, labels.values };
  std::size_t        step = 0;
  for (const float label : values)
  {
    std::transform(labels.values.begin(), labels.values.end(), indicator.mass.begin(), [label](float value) {
      return value == label ? 1.0F : 0.0F;
    });
    const std::vector<float> volume =
      Pushforward(indicator, field, time, destination, execution.Step(step++, values.size())).mass;
    for (std::size_t voxel = 0; voxel < volume.size(); ++voxel)
    {
      moved.values[voxel] = volume[voxel] > most[voxel] ? label : moved.values[voxel];
      most[voxel] = std::max(most[voxel], volume[voxel]);
    }
  }
  return moved;
}
} // namespace itk::lot
