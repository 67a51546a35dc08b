#ifndef lot_transport_smooth_Pyramid_h
#define lot_transport_smooth_Pyramid_h

#include "grid/AxisOperator.h"
#include "grid/Density.h"

namespace itk::lot
{
/** The masses in a box of a lattice. */
struct MassBox
{
  Shape         shape{};
  Buffer<float> mass;
};

/** Fills the levels, finest first, with a density's support and its successive halvings. The padding is the number
 * of empty voxels before the support along each axis. */
void
BuildPyramid(const Density & density, const Support & support, const Shape & padding, std::vector<MassBox> & levels);

/** Cubic interpolation along one axis, from a halved line back to `length` voxels. */
AxisOperator
MakeDoubling(std::size_t axis, std::size_t length);
} // namespace itk::lot

#endif
