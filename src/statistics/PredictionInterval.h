#ifndef lot_statistics_PredictionInterval_h
#define lot_statistics_PredictionInterval_h

#include "itkTransport/Estimate.h"
#include "statistics/Gram.h"

#include <limits>

namespace itk::lot
{
/** Puts a 95% interval round a predicted number, from the errors on held-out scans. */
struct PredictionInterval
{
  /** The size of errors is 1 + slope * (prediction - centre), within a factor of three. */
  double centre{};
  double slope{};
  /** The interval's ends, relative to the prediction and in units of that size. */
  double below{};
  double above{};
  /** These are the ends of a scale, such as zero for a score. */
  double floor{ std::numeric_limits<double>::lowest() };
  double ceiling{ std::numeric_limits<double>::max() };

  double
  SizeAt(double prediction) const;

  Estimate
  operator()(double prediction) const;
};

/** Each prediction was made without its own subject. There must be at least three subjects. */
PredictionInterval
FitPredictionInterval(const VectorXd & predictions, const VectorXd & truth, std::size_t subjects);
} // namespace itk::lot

#endif
