#ifndef lot_grid_Geometry_h
#define lot_grid_Geometry_h

#include "itkTransport/Raster.h"

#include <optional>
#include <string>

namespace itk::lot
{
using Matrix3 = std::array<Triple, 3>;

/** The map x -> linear x + offset. */
struct Affine
{
  Matrix3 linear{ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
  Triple  offset{};

  Triple
  operator()(const Triple & point) const
  {
    Triple result = offset;
    for (std::size_t row = 0; row < 3; ++row)
    {
      result[row] += linear[row][0] * point[0] + linear[row][1] * point[1] + linear[row][2] * point[2];
    }
    return result;
  }
};

Affine
Compose(const Affine & outer, const Affine & inner);
Affine
Invert(const Affine & map);

Affine
IndexToWorld(const Grid & grid);
/** From the indices of one grid to those of another. Rounding in their headers is removed where that makes the
 * lattices coincide. */
Affine
IndexToIndex(const Grid & from, const Grid & to);

/** The grid that the motion takes this one to. Its direction columns may no longer have unit length. */
Grid
Move(Grid grid, const Affine & motion);

double
VoxelVolume(const Grid & grid);
double
LargestSpacing(const Grid & grid);
bool
HasRightAngles(const Grid & grid);
/** Whether the two differ by no more than rounding in a header. */
bool
IsSameGrid(const Grid & first, const Grid & second);
/** The grid with the spacing and axes of `lattice` that just covers `region`. It shares the region's voxel centres
 * if the two differ only by a shift, flips or the order of their axes. */
Grid
Covering(const Grid & region, const Grid & lattice);
/** The grid itself or, if it is sheared, one with right angles that covers it. */
Grid
Straighten(const Grid & grid);

/** Throws if the grid is degenerate or past the size limits. Call it before allocating. */
void
CheckGrid(const Grid & grid);
/** As in "91 x 111 x 86". */
std::string
DescribeSize(const Grid & grid);

inline Shape
Strides(const Shape & shape)
{
  return { 1, shape[0], shape[0] * shape[1] };
}

inline std::size_t
ToOffset(const Shape & shape, const Shape & index)
{
  return index[0] + shape[0] * (index[1] + shape[1] * index[2]);
}

/** How many blocks of this size it takes to cover the shape. */
inline Shape
CountBlocks(const Shape & shape, const Shape & block)
{
  return { (shape[0] + block[0] - 1) / block[0],
           (shape[1] + block[1] - 1) / block[1],
           (shape[2] + block[2] - 1) / block[2] };
}

inline Triple
ToPoint(const Shape & index)
{
  return { static_cast<double>(index[0]), static_cast<double>(index[1]), static_cast<double>(index[2]) };
}

inline Shape
ToIndex(const Shape & shape, std::size_t offset)
{
  return { offset % shape[0], offset / shape[0] % shape[1], offset / shape[0] / shape[1] };
}

/** ITK's world is LPS, and tables and figures are in RAS. The same turn also goes back. */
inline Triple
ToRas(const Triple & lps)
{
  return { 0 - lps[0], 0 - lps[1], lps[2] };
}

/** The offset of the voxel that holds a continuous index, if any does. */
inline std::optional<std::size_t>
FindNearestVoxel(const Shape & shape, const Triple & index)
{
  std::size_t offset = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    // The nudge settles ties between two voxels the same way everywhere.
    const double place = index[axis] + 0.5001;
    if (!(place >= 0 && place < ToPoint(shape)[axis]))
    {
      return std::nullopt;
    }
    offset += static_cast<std::size_t>(place) * Strides(shape)[axis];
  }
  return offset;
}

/** Calls visit(offset, index) for each voxel, in memory order. */
template <typename TVisit>
void
ForEachVoxel(const Shape & shape, TVisit && visit)
{
  std::size_t offset = 0;
  for (std::size_t z = 0; z < shape[2]; ++z)
  {
    for (std::size_t y = 0; y < shape[1]; ++y)
    {
      for (std::size_t x = 0; x < shape[0]; ++x)
      {
        visit(offset++, Shape{ x, y, z });
      }
    }
  }
}
} // namespace itk::lot

#endif
