#include "statistics/ScoreIntervals.h"

#include <cmath>

namespace itk::lot
{
namespace
{
/** The variance at a true value p is p (1 - p) times scale(p). */
template <typename TScale>
Estimate
Bound(double value, bool isCrossValidated, const TScale & scale)
{
  const auto findEnd = [&](double outside) {
    constexpr int halvings = 40;
    double        inside = value;
    for (int halving = 0; halving < halvings; ++halving)
    {
      const double middle = (inside + outside) / 2;
      const double spread = middle * (1 - middle);
      const double variance = spread * scale(middle) * (isCrossValidated ? 1 + 4 * spread : 1);
      (std::abs(middle - value) <= 1.96 * std::sqrt(variance) ? inside : outside) = middle;
    }
    return inside;
  };
  return { value, findEnd(0), findEnd(1) };
}
} // namespace

Estimate
BoundProportion(double value, const std::vector<double> & subjects, bool isCrossValidated)
{
  double inverseCount = 0;
  for (const double count : subjects)
  {
    inverseCount += 1 / (count * std::pow(subjects.size(), 2));
  }
  return Bound(value, isCrossValidated, [=](double) { return inverseCount; });
}

Estimate
BoundArea(double value, double positives, double negatives, bool isCrossValidated)
{
  const double others = (positives + negatives) / 2 - 1;
  return Bound(value, isCrossValidated, [=](double area) {
    return (1 + others * ((1 - area) / (2 - area) + area / (1 + area))) / (positives * negatives);
  });
}
} // namespace itk::lot
