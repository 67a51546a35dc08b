#ifndef lot_prepare_Moments_h
#define lot_prepare_Moments_h

#include "grid/Density.h"
#include "grid/Geometry.h"

namespace itk::lot
{
/** In world axes. The covariance includes that of the voxels' own extent. */
struct Moments
{
  unsigned int dimension{};
  Triple       centre{};
  Matrix3      covariance{};
};

Moments
MeasureMoments(const Density & density);

/** The root mean square of the standard deviations along the axes. */
double
MeasureRadius(const Moments & moments);

/** The standard deviation along each world axis once the slant is gone. */
Triple
UprightSpreads(const Moments & moments);

Affine
MoveCentre(const Moments & moments, const Triple & centre);

/** Also shears the slant away, and scales to the size of these spreads. The proportions go only halfway to theirs,
 * since a thin shape would otherwise be blown up into a blot. */
Affine
MatchMoments(const Moments & moments, const Triple & centre, const Triple & spreads);
} // namespace itk::lot

#endif
