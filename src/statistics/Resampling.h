#ifndef lot_statistics_Resampling_h
#define lot_statistics_Resampling_h

#include "itkTransport/Estimate.h"
#include "statistics/Grouping.h"

namespace itk::lot
{
/** How often each row occurs, in each of many draws of whole subjects with replacement. */
std::vector<VectorXd>
ResampleSubjects(const Grouping & subjects, unsigned int seed);

/** The percentile interval of those resampled values that are not NaN. */
Estimate
FromResamples(double value, std::vector<double> resampled);

/** The first value, with an interval that holds both. */
inline Estimate
Unite(const Estimate & first, const Estimate & second)
{
  return { first.value, std::min(first.low, second.low), std::max(first.high, second.high) };
}
} // namespace itk::lot

#endif
