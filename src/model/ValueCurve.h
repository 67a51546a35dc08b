#ifndef lot_model_ValueCurve_h
#define lot_model_ValueCurve_h

#include "base/Execution.h"
#include "grid/Geometry.h"
#include "statistics/Gram.h"

namespace itk::lot
{
/** The distribution of an image's values. With the voxels sorted from the brightest down, it has a knot wherever
 * they have reached a fixed share of the mass. Logarithms let curves be blended whatever their scale. */
struct ValueCurve
{
  static constexpr EigenIndex Knots = 48;

  VectorXd logValues;
  /** At each knot, this many voxels have been passed. */
  VectorXd logCounts;

  /** The sum of the values of an image that has this curve. */
  double
  Sum() const;
};

/** Some value must be positive. */
ValueCurve
MeasureValues(const std::vector<float> & values);

/** Gives the positive values this distribution, in the order that they have. The faintest may become zero. */
void
MatchValues(std::vector<float> & values, const ValueCurve & curve, const Execution & execution);
} // namespace itk::lot

#endif
