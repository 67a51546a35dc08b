#ifndef lot_prepare_PaddedFaces_h
#define lot_prepare_PaddedFaces_h

#include "grid/Geometry.h"

#include <algorithm>

namespace itk::lot
{
/** A voxel is not wholly covered if it lacks this share. */
constexpr double LackingShare = 0.02;

/** A flat face is no cut unless other scans have this share of their mass beyond it. */
constexpr double LeastLostShare = 0.002;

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

  /** The voxels of a line along x that the data fill, as the first and one past the last. */
  std::pair<std::size_t, std::size_t>
  FindCoveredRun(const Shape & line, std::size_t length) const;

  /** The sum of the positive values of the voxels that lie wholly beyond the plane. */
  template <typename TValue>
  double
  SumBeyond(const TValue * values, const Shape & size) const
  {
    const Face behind{ { -normal[0], -normal[1], -normal[2] }, -offset };
    double     sum = 0;
    ForEachVoxel({ 1, size[1], size[2] }, [&](std::size_t line, const Shape & index) {
      const auto [first, end] = behind.FindCoveredRun(index, size[0]);
      for (std::size_t x = first; x < end; ++x)
      {
        sum += std::max(TValue{}, values[line * size[0] + x]);
      }
    });
    return sum;
  }
};

/** The planes, upright or oblique, at which an image stops short and only zeros follow. They are where a tool padded
 * the field of view, or else flat sides of the object itself, which only other scans can tell. `leastMass` is, for
 * each axis, the least that a slice must hold for a cut through it to matter. */
std::vector<Face>
FindPaddedFaces(const Raster & image, const Triple & leastMass);
} // namespace itk::lot

#endif
