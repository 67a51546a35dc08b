#ifndef lot_io_images_Space_h
#define lot_io_images_Space_h

#include "grid/Geometry.h"

namespace itk::lot
{
inline Affine
Scaling(const Triple & factors)
{
  return { { { { factors[0], 0, 0 }, { 0, factors[1], 0 }, { 0, 0, factors[2] } } }, {} };
}

/** Between RAS and ITK's LPS, either way. */
inline Affine
FlipRas()
{
  return Scaling({ -1, -1, 1 });
}

/** The length of a unit, by its name. One for no name, or for pixels. Throws for what is not a length. */
double
ToMillimetres(const std::string & unit);

/** Gives a grid of known size the spacing, origin and direction of a map from its indices to LPS. An axis of one voxel
 * may have no length there. */
void
Place(Grid & grid, const Affine & indexToWorld);
} // namespace itk::lot

#endif
