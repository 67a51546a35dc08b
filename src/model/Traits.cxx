#include "model/Traits.h"

namespace itk::lot
{
Appearance
Appearance::FromVector(const VectorXd & vector)
{
  constexpr EigenIndex knots = ValueCurve::Knots;
  return { { vector.head(knots), vector.segment(knots, knots) }, { vector(2 * knots), vector(2 * knots + 1) } };
}

VectorXd
Appearance::ToVector() const
{
  return (VectorXd(Length) << values.logValues, values.logCounts, grain[0], grain[1]).finished();
}
} // namespace itk::lot
