#include "statistics/Quantiles.h"

#include "itkChiSquareDistribution.h"
#include "itkTDistribution.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
double
FindStudentQuantile(double tail, double freedom)
{
  // ITK's quantile overflows at a few hundred degrees of freedom, by when it hardly changes.
  constexpr double mostFreedom = 150;
  return Statistics::TDistribution::InverseCDF(1 - tail, std::lround(std::clamp(freedom, 1.0, mostFreedom)));
}

double
FindFisherQuantile(double tail, std::size_t numerator, double denominator)
{
  const auto   terms = static_cast<double>(numerator);
  const double freedom = std::max(denominator, 1.0);
  return freedom / terms *
         std::expm1(Statistics::ChiSquareDistribution::InverseCDF(1 - tail, numerator) / (freedom + terms / 2 - 1));
}
} // namespace itk::lot
