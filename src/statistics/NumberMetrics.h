#ifndef lot_statistics_NumberMetrics_h
#define lot_statistics_NumberMetrics_h

#include "itkTransport/StudyResults.h"
#include "statistics/Grouping.h"

namespace itk::lot
{
/** For each method's predicted numbers, on the same resamples of subjects. Leads are over the first method. */
std::vector<Performance>
MeasureNumbers(const std::vector<std::vector<Estimate>> & predictions,
               const VectorXd &                           truth,
               const Grouping &                           subjects,
               unsigned int                               seed,
               bool                                       isCrossValidated);
} // namespace itk::lot

#endif
