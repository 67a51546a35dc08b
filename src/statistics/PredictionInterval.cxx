#include "statistics/PredictionInterval.h"

#include "statistics/Quantiles.h"

namespace itk::lot
{
namespace
{
constexpr double Tail = 0.025;

/** Values pile up at the end of a scale, as they never do at the end of a sample. */
bool
IsEndOfScale(const VectorXd & values, double end)
{
  constexpr EigenIndex fewest = 4;
  return (values.array() == end).count() >= std::max(fewest, values.size() / 20);
}

/** The slope is relative to the mean size, and is shrunk to nothing unless it is twice its standard error. */
double
FitSizeSlope(const VectorXd & offsets, const VectorXd & sizes, double subjects)
{
  const VectorXd rises = sizes.array() - sizes.mean();
  const double   product = offsets.dot(rises);
  const double   squaredZ = subjects * product * product / (offsets.squaredNorm() * rises.squaredNorm());
  return squaredZ > 4 ? (1 - 4 / squaredZ) * product / offsets.squaredNorm() / sizes.mean() : 0;
}
} // namespace

double
PredictionInterval::SizeAt(double prediction) const
{
  constexpr double mostFactor = 3;
  return std::clamp(1 + slope * (prediction - centre), 1 / mostFactor, mostFactor);
}

Estimate
PredictionInterval::operator()(double prediction) const
{
  const double size = SizeAt(prediction);
  const auto   limit = [this](double value) { return std::clamp(value, floor, ceiling); };
  return { limit(prediction), limit(prediction + size * below), limit(prediction + size * above) };
}

PredictionInterval
FitPredictionInterval(const VectorXd & predictions, const VectorXd & truth, std::size_t subjects)
{
  const auto         count = static_cast<double>(subjects);
  const VectorXd     errors = truth - predictions;
  PredictionInterval interval;
  interval.centre = predictions.mean();
  interval.floor = IsEndOfScale(truth, truth.minCoeff()) ? truth.minCoeff() : interval.floor;
  interval.ceiling = IsEndOfScale(truth, truth.maxCoeff()) ? truth.maxCoeff() : interval.ceiling;
  // A new error lies below the k-th of n with the chance k / (n + 1), so few subjects have no such k for a tail.
  const double rank = Tail * (count + 1);
  if (rank < 1)
  {
    // Student's interval is too short for skewed errors, so it reaches at least as far as their sizes' own rank does.
    const double ranked = Quantile(ToStd(errors.cwiseAbs()), std::min(1.0, (count - 2 * rank) / (count - 1)));
    const double student = FindStudentQuantile(Tail, count - 1);
    interval.above = std::max(ranked, student * std::sqrt(errors.cwiseAbs2().mean()));
    interval.below = -interval.above;
    return interval;
  }
  interval.slope = FitSizeSlope(predictions.array() - interval.centre, errors.cwiseAbs(), count);
  const std::vector<double> scaled =
    ToStd(errors.cwiseQuotient(predictions.unaryExpr([&](double prediction) { return interval.SizeAt(prediction); })));
  const double share = (rank - 1) / (count - 1);
  interval.below = std::min(Quantile(scaled, share), 0.0);
  interval.above = std::max(Quantile(scaled, 1 - share), 0.0);
  return interval;
}
} // namespace itk::lot
