#include "transport/exact/ExactSide.h"

namespace itk::lot
{
ExactSide::ExactSide(const Density & density)
  : grid(density.grid)
  , support(FindSupport(density))
  , nodes(CountVoxels(support.size), -1)
{
  std::vector<float> box(nodes.size());
  CopySupport(density, support, box.data());
  double total = 0;
  ForEachVoxel(support.size, [&](std::size_t offset, const Shape & index) {
    if (box[offset] > 0)
    {
      nodes[offset] = static_cast<std::int32_t>(masses.size());
      indices.push_back({ static_cast<int>(index[0]), static_cast<int>(index[1]), static_cast<int>(index[2]) });
      offsets.push_back(static_cast<std::int32_t>(offset));
      masses.push_back(box[offset]);
      total += box[offset];
    }
  });
  for (double & mass : masses)
  {
    mass /= total;
  }
}

std::size_t
ExactSide::Voxel(std::size_t node) const
{
  std::size_t voxel = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    voxel += (support.start[axis] + indices[node][axis]) * Strides(grid.size)[axis];
  }
  return voxel;
}
} // namespace itk::lot
