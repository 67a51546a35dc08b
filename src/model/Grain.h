#ifndef lot_model_Grain_h
#define lot_model_Grain_h

#include "base/Execution.h"
#include "grid/Geometry.h"
#include "statistics/Random.h"

namespace itk::lot
{
/** An image's noise: the standard deviation of the second difference of its roots, over one voxel and over two, as a
 * share of its typical root. Counting noise is even in the roots. */
using Grain = std::array<double, 2>;

Grain
MeasureGrain(const Raster & image);

/** Adds the smoothed noise that the image lacks for this grain, where it is positive. Returns whether it lacked any. */
bool
AddGrain(Raster & image, const Grain & wanted, Random & random, const Execution & execution);
} // namespace itk::lot

#endif
