#ifndef lot_model_Variation_h
#define lot_model_Variation_h

#include "base/Execution.h"
#include "grid/Geometry.h"
#include "statistics/Random.h"

namespace itk::lot
{
/** A stationary Gaussian process. Its correlation over a distance d is exp(-d^2 / 2 length^2). */
struct SmoothProcess
{
  double deviation{};
  double length{};
};

/** The noise term of the model: how a scan differs from the nearest image that the other scans of its class span. It is
 * a smooth deformation of the values, and a smooth factor on them. Lengths are physical. */
struct NoiseModel
{
  /** It was learned from this many held-out scans, and is empty if there were none. */
  std::size_t scans{};
  /** These are the standard deviations of a shift along each axis, and of each entry of a linear map. */
  double shift{};
  double strain{};
  /** Each axis also has a displacement of its own. */
  SmoothProcess displacement;
  SmoothProcess logGrowth;
};

/** One draw of the noise, on an image's grid. */
struct Variation
{
  /** A voxel takes the value at the end of its vector. The field never folds. */
  Raster             field;
  std::vector<float> growth;

  std::vector<float>
  Apply(const float * values, const Execution & execution) const;
};

/** The spread is a factor on the standard deviations. The linear map acts about the grid's centre. */
Variation
DrawVariation(const NoiseModel & noise, const Grid & grid, double spread, Random & random, const Execution & execution);
} // namespace itk::lot

#endif
