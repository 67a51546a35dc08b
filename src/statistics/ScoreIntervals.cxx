#include "statistics/ScoreIntervals.h"

#include <cmath>

namespace itk::lot
{
namespace
{
/** The last value that is plausible, on the way from one that is to one that is not. */
template <typename TTest>
double
FindEnd(double inside, double outside, const TTest & isPlausible)
{
  constexpr int halvings = 40;
  for (int halving = 0; halving < halvings; ++halving)
  {
    const double middle = (inside + outside) / 2;
    (isPlausible(middle) ? inside : outside) = middle;
  }
  return inside;
}

/** The variance at a true value p is p (1 - p) times scale(p). */
template <typename TScale>
Estimate
Bound(double value, bool isCrossValidated, const TScale & scale)
{
  const auto isPlausible = [&](double truth) {
    const double spread = truth * (1 - truth);
    const double variance = spread * scale(truth) * (isCrossValidated ? 1 + 4 * spread : 1);
    return std::abs(truth - value) <= 1.96 * std::sqrt(variance);
  };
  return { value, FindEnd(value, 0, isPlausible), FindEnd(value, 1, isPlausible) };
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

Estimate
BoundCorrelation(double value, double subjects, bool isCrossValidated)
{
  const auto isPlausible = [&](double truth) {
    const double variance = (isCrossValidated ? 2 - truth * truth : 1) / (subjects - 3);
    return subjects <= 3 || std::abs(std::atanh(truth) - std::atanh(value)) <= 1.96 * std::sqrt(variance);
  };
  return { value, FindEnd(value, -1, isPlausible), FindEnd(value, 1, isPlausible) };
}
} // namespace itk::lot
