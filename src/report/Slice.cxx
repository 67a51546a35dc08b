#include "report/Slice.h"

#include <algorithm>

namespace itk::lot
{
std::vector<Slice>
MakeSlices(const Grid & grid, const Triple & centre)
{
  Grid   lattice{ grid.dimension };
  double pixel = *std::min_element(grid.spacing.begin(), grid.spacing.begin() + grid.dimension);
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    constexpr double mostPixels = 400;
    pixel = std::max(pixel, grid.spacing[axis] * ToPoint(grid.size)[axis] / mostPixels);
  }
  std::fill_n(lattice.spacing.begin(), grid.dimension, pixel);
  const Grid   world = Covering(grid, lattice);
  const Affine toGrid = IndexToIndex(world, grid);

  std::vector<Slice> slices{ { "image", 0, 1, { "", "" } } };
  if (grid.dimension == 3)
  {
    slices = { { "axial", 0, 1, { "R", "L" } }, { "coronal", 0, 2, { "R", "L" } }, { "sagittal", 1, 2, { "A", "P" } } };
  }
  for (Slice & slice : slices)
  {
    slice.columns = world.size[slice.across];
    slice.rows = world.size[slice.down];

    Triple point = Invert(IndexToWorld(world))(centre);
    ForEachVoxel({ slice.columns, slice.rows, 1 }, [&](std::size_t, const Shape & index) {
      point[slice.across] = static_cast<double>(index[0]);
      point[slice.down] = static_cast<double>(slice.down == 2 ? slice.rows - 1 - index[1] : index[1]);
      slice.voxels.push_back(FindNearestVoxel(grid.size, toGrid(point)));
    });
  }
  return slices;
}
} // namespace itk::lot
