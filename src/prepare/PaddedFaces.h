#ifndef lot_prepare_PaddedFaces_h
#define lot_prepare_PaddedFaces_h

#include "grid/Geometry.h"

namespace itk::lot
{
/** A voxel is not wholly covered if it lacks this share. */
constexpr double LackingShare = 0.02;

/** A plane in the indices of a grid, with data on one side. */
struct Face
{
  Triple normal{};
  double offset{};
  /** Reslicing mixes zeros into the data up to this depth. */
  double ramp{};

  /** Positive on the side with data. */
  double
  Depth(const Triple & index) const
  {
    return normal[0] * index[0] + normal[1] * index[1] + normal[2] * index[2] + offset;
  }

  /** The same plane in the indices of another grid, given the map from those to the present ones. */
  Face
  PullBack(const Affine & toPresent) const;

  /** Whether the data fill the voxel. */
  bool
  Covers(const Triple & index) const
  {
    const double voxelDepth = std::abs(normal[0]) + std::abs(normal[1]) + std::abs(normal[2]);
    return Depth(index) - ramp >= voxelDepth * (0.5 - LackingShare);
  }
};

/** The planes, upright or oblique, at which an image stops short and only zeros follow. They are where a tool padded
 * the field of view, or else flat sides of the object itself, which only other scans can tell. `leastMass` is, for
 * each axis, the least that a slice must hold for a cut through it to matter. */
std::vector<Face>
FindPaddedFaces(const Raster & image, const Triple & leastMass);
} // namespace itk::lot

#endif
