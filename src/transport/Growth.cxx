#include "transport/Growth.h"

#include "base/VectorKernels.h"
#include "grid/Pushforward.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
Raster
PushWithGrowth(Raster image, const MapImages & map, double time, const Grid & destination, const Execution & execution)
{
  Density density = ToDensity(std::move(image));
  for (std::size_t voxel = 0; voxel < map.growth.values.size(); ++voxel)
  {
    const float root = std::max(0.0F, 1 + static_cast<float>(time) * (std::sqrt(map.growth.values[voxel]) - 1));
    density.mass[voxel] *= root * root;
  }
  Raster pushed = ToImage(Pushforward(density, map.field.values.data(), time, destination, execution));
  const std::vector<float> & added = map.newMass.values;
  if (time > 0 && std::ranges::any_of(added, [](float value) { return value > 0; }))
  {
    const Raster regridded = ToImage(Regrid(ToDensity(map.newMass), destination, execution));
    AddScaled(pushed.values.data(), static_cast<float>(time * time), regridded.values.data(), pushed.values.size());
  }
  return pushed;
}
} // namespace itk::lot
