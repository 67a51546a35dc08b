#ifndef lot_study_change_Patch_h
#define lot_study_change_Patch_h

#include "grid/Density.h"
#include "grid/Geometry.h"

namespace itk::lot
{
/** Voxels are counted in memory order. */
using VoxelList = std::vector<std::size_t>;

/** A Patch holds positive values on a few of a grid's voxels. */
struct Patch
{
  VoxelList          voxels;
  std::vector<float> values;

  void
  Add(std::size_t voxel, float value)
  {
    voxels.push_back(voxel);
    values.push_back(value);
  }

  void
  Add(const Patch & other)
  {
    voxels.insert(voxels.end(), other.voxels.begin(), other.voxels.end());
    values.insert(values.end(), other.values.begin(), other.values.end());
  }

  /** Returns the voxel with the highest value. The patch must not be empty. */
  std::size_t
  FindPeak() const;

  /** The voxel must be in the patch. */
  float
  GetValue(std::size_t voxel) const;
};

struct Spread
{
  Triple centroid{};
  /** The radius is the root-mean-square distance from the centroid. */
  double radius{};
};

Spread
MeasureSpread(const Grid & grid, const Patch & patch);

double
Distance(const Triple & from, const Triple & to);

/** Calls visit(neighbour, axis) for each voxel that shares a face with this one. */
template <typename TVisit>
void
ForEachNeighbour(const Shape & shape, std::size_t voxel, const TVisit & visit)
{
  const Shape index = ToIndex(shape, voxel);
  const Shape strides = Strides(shape);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (index[axis] > 0)
    {
      visit(voxel - strides[axis], axis);
    }
    if (index[axis] + 1 < shape[axis])
    {
      visit(voxel + strides[axis], axis);
    }
  }
}

/** A Window is the box round some of a grid's voxels. Working in one makes the cost follow a lesion's size. */
class Window
{
public:
  /** There must be a voxel. The margin is in voxels, and ends at the grid's border. */
  Window(const Grid & whole, const VoxelList & voxels, std::size_t margin);

  const Grid &
  GetGrid() const
  {
    return m_Grid;
  }

  std::size_t
  ToWhole(std::size_t voxel) const;
  std::size_t
  FromWhole(std::size_t voxel) const;

  Raster
  Crop(const Raster & image) const;
  /** The patch must lie in the window. */
  Raster
  Draw(const Patch & patch) const;

private:
  Shape m_Whole;
  Shape m_Start;
  Grid  m_Grid;
};
} // namespace itk::lot

#endif
