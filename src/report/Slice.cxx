#include "report/Slice.h"

#include "base/Text.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
double
FindFinestSpacing(const Grid & grid)
{
  return *std::min_element(grid.spacing.begin(), grid.spacing.begin() + grid.dimension);
}
} // namespace

std::vector<Plane>
ListPlanes(unsigned int dimension)
{
  if (dimension == 2)
  {
    return { { "image", 0, 1, { "", "" } } };
  }
  return { { "axial", 0, 1, { "R", "L" } }, { "coronal", 0, 2, { "R", "L" } }, { "sagittal", 1, 2, { "A", "P" } } };
}

Grid
MakeLattice(const Grid & grid)
{
  constexpr double mostPixels = 600;
  const Matrix3    toIndex = Invert(IndexToWorld(grid)).linear;
  Grid             lattice{ grid.dimension };
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    lattice.spacing[axis] =
      1 / std::max({ std::abs(toIndex[0][axis]), std::abs(toIndex[1][axis]), std::abs(toIndex[2][axis]) });
  }
  // An oblique voxel is sure to hold a point of the lattice only if a whole cell of that fits inside it.
  double span = 1;
  for (const Triple & row : Compose({ toIndex }, IndexToWorld(lattice)).linear)
  {
    span = std::max(span, std::abs(row[0]) + std::abs(row[1]) + std::abs(row[2]));
  }
  std::for_each_n(lattice.spacing.begin(), grid.dimension, [span](double & spacing) { spacing /= span; });
  const Triple sides = ToPoint(Covering(grid, lattice).size);
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    lattice.spacing[axis] *= std::max(1.0, sides[axis] / mostPixels);
  }
  return Covering(grid, lattice);
}

Box
MeasureExtent(const Grid & lattice, const Plane & plane)
{
  const Triple sides = ToPoint(lattice.size);
  const auto [left, start] = plane.Flatten(IndexToWorld(lattice)({ -0.5, -0.5, -0.5 }));
  const auto [right, end] = plane.Flatten(IndexToWorld(lattice)({ sides[0] - 0.5, sides[1] - 0.5, sides[2] - 0.5 }));
  return { left, std::min(start, end), right - left, std::abs(end - start) };
}

Slice
MakeSlice(const Grid & grid, const Grid & lattice, const Plane & plane, double level)
{
  Slice slice{ plane, level, lattice.size[plane.across], lattice.size[plane.down], MeasureExtent(lattice, plane) };
  const Affine      toGrid = IndexToIndex(lattice, grid);
  const std::size_t normal = plane.GetNormal();
  Triple            point{};
  point[normal] = (level - lattice.origin[normal]) / lattice.spacing[normal];
  slice.voxels.reserve(slice.columns * slice.rows);
  ForEachVoxel({ slice.columns, slice.rows, 1 }, [&](std::size_t, const Shape & index) {
    point[plane.across] = static_cast<double>(index[0]);
    point[plane.down] = static_cast<double>(plane.down == 2 ? slice.rows - 1 - index[1] : index[1]);
    slice.voxels.push_back(FindNearestVoxel(grid.size, toGrid(point)));
  });
  return slice;
}

std::vector<Slice>
MakeSlices(const Grid & grid, const Triple & centre)
{
  Grid   lattice{ grid.dimension };
  double pixel = FindFinestSpacing(grid);
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    constexpr double mostPixels = 400;
    pixel = std::max(pixel, grid.spacing[axis] * ToPoint(grid.size)[axis] / mostPixels);
  }
  std::fill_n(lattice.spacing.begin(), grid.dimension, pixel);
  lattice = Covering(grid, lattice);

  const auto         voxel = FindNearestVoxel(grid.size, Invert(IndexToWorld(grid))(centre));
  const Triple       point = voxel ? IndexToWorld(grid)(ToPoint(ToIndex(grid.size, *voxel))) : centre;
  std::vector<Slice> slices;
  for (const Plane & plane : ListPlanes(grid.dimension))
  {
    slices.push_back(MakeSlice(grid, lattice, plane, point[plane.GetNormal()]));
  }
  return slices;
}

std::string
WriteCoordinate(double coordinate, const Grid & grid)
{
  constexpr double headerRounding = 0.01;
  const double     decimals = std::max(0.0, -std::floor(std::log10(FindFinestSpacing(grid)) + headerRounding));
  const double     scale = std::pow(10, decimals);
  // Adding zero turns a negative zero into a plain one.
  return WithDecimals(std::round(coordinate * scale) / scale + 0.0, static_cast<int>(decimals));
}

std::string
NameLevel(const Slice & slice, const Grid & grid)
{
  constexpr std::array axes{ 'x', 'y', 'z' };
  const std::size_t    normal = slice.GetNormal();
  const double         level = ToRas({ slice.level, slice.level, slice.level })[normal];
  return grid.dimension == 3 ? Text(axes.at(normal), " = ", WriteCoordinate(level, grid)) : "";
}
} // namespace itk::lot
