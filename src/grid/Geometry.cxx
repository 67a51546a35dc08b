#include "grid/Geometry.h"

#include "base/Error.h"

#include "itk_eigen.h"
#include ITK_EIGEN(Dense)

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** In voxels. Real headers of one grid differ by a few 1e-4 mm. */
constexpr double      HeaderRounding = 2e-3;
constexpr std::size_t LongestSide = 4096;
constexpr std::size_t MostVoxels = std::size_t{ 1 } << 28;

Eigen::Matrix3d
ToEigen(const Matrix3 & matrix)
{
  return Eigen::Matrix3d::NullaryExpr([&](Eigen::Index row, Eigen::Index column) { return matrix[row][column]; });
}

Matrix3
FromEigen(const Eigen::Matrix3d & m)
{
  return { { { m(0, 0), m(0, 1), m(0, 2) }, { m(1, 0), m(1, 1), m(1, 2) }, { m(2, 0), m(2, 1), m(2, 2) } } };
}

void
RoundIfClose(double & value, double tolerance)
{
  value = std::abs(value - std::round(value)) <= tolerance ? std::round(value) : value;
}
} // namespace

Affine
Compose(const Affine & outer, const Affine & inner)
{
  return { FromEigen(ToEigen(outer.linear) * ToEigen(inner.linear)), outer(inner.offset) };
}

Affine
Invert(const Affine & map)
{
  Affine inverse{ FromEigen(ToEigen(map.linear).inverse()), {} };
  inverse.offset = inverse({ -map.offset[0], -map.offset[1], -map.offset[2] });
  return inverse;
}

Affine
IndexToWorld(const Grid & grid)
{
  return { FromEigen(ToEigen(grid.direction) * Eigen::Vector3d(grid.spacing.data()).asDiagonal()), grid.origin };
}

Affine
IndexToIndex(const Grid & from, const Grid & to)
{
  Affine map = Compose(Invert(IndexToWorld(to)), IndexToWorld(from));
  for (std::size_t row = 0; row < 3; ++row)
  {
    RoundIfClose(map.offset[row], HeaderRounding);
    for (std::size_t column = 0; column < 3; ++column)
    {
      RoundIfClose(map.linear[row][column], HeaderRounding / static_cast<double>(from.size[column]));
    }
  }
  return map;
}

Grid
Move(Grid grid, const Affine & motion)
{
  grid.direction = Compose(motion, { grid.direction, {} }).linear;
  grid.origin = motion(grid.origin);
  return grid;
}

double
VoxelVolume(const Grid & grid)
{
  return std::abs(ToEigen(IndexToWorld(grid).linear).determinant());
}

double
LargestSpacing(const Grid & grid)
{
  return *std::max_element(grid.spacing.begin(), grid.spacing.begin() + grid.dimension);
}

bool
HasRightAngles(const Grid & grid)
{
  return ToEigen(grid.direction).isUnitary(1e-4);
}

bool
IsSameGrid(const Grid & first, const Grid & second)
{
  if (first.dimension != second.dimension || first.size != second.size)
  {
    return false;
  }
  const Affine map = IndexToIndex(first, second);
  return map.linear == Affine().linear && map.offset == Triple{};
}

Grid
Covering(const Grid & region, const Grid & lattice)
{
  const Affine map = IndexToIndex(region, lattice);
  const Triple sides = ToPoint(region.size);
  Triple       first = map({ (sides[0] - 1) / 2, (sides[1] - 1) / 2, (sides[2] - 1) / 2 });
  Grid         covering = lattice;
  for (std::size_t axis = 0; axis < lattice.dimension; ++axis)
  {
    const Triple & row = map.linear[axis];
    const double   extent = std::abs(row[0]) * sides[0] + std::abs(row[1]) * sides[1] + std::abs(row[2]) * sides[2];
    const double   voxels = std::clamp(std::ceil(extent - HeaderRounding), 1.0, 1e9);
    covering.size[axis] = static_cast<std::size_t>(voxels);
    first[axis] -= (voxels - 1) / 2;
  }
  covering.origin = IndexToWorld(lattice)(first);
  return covering;
}

Grid
Straighten(const Grid & grid)
{
  if (HasRightAngles(grid))
  {
    return grid;
  }
  Eigen::Matrix3d axes = ToEigen(grid.direction);
  Grid            lattice = grid;
  for (Eigen::Index axis = 0; axis < 3; ++axis)
  {
    axes.col(axis) -= axes.leftCols(axis) * (axes.leftCols(axis).transpose() * axes.col(axis));
    lattice.spacing[axis] *= axes.col(axis).norm();
    axes.col(axis).normalize();
  }
  lattice.direction = FromEigen(axes);
  return Covering(grid, lattice);
}

void
CheckGrid(const Grid & grid)
{
  const auto [shortest, longest] = std::ranges::minmax_element(grid.size);
  if (*shortest == 0)
  {
    Fail("the image has no voxels");
  }
  if (*longest > LongestSide || CountVoxels(grid.size) > MostVoxels)
  {
    Fail("a grid of ",
         DescribeSize(grid),
         " voxels is past the limit of ",
         LongestSide,
         " on a side and ",
         MostVoxels,
         " in all; crop the image or use larger voxels");
  }
  if (!std::isnormal(VoxelVolume(grid)) || !std::isfinite(grid.origin[0] + grid.origin[1] + grid.origin[2]))
  {
    Fail("the spacing, origin or direction is degenerate; repair the image's header");
  }
}

std::string
DescribeSize(const Grid & grid)
{
  return Text(grid.size[0], " x ", grid.size[1], grid.dimension == 3 ? Text(" x ", grid.size[2]) : "");
}
} // namespace itk::lot
