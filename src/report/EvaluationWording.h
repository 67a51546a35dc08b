#ifndef lot_report_EvaluationWording_h
#define lot_report_EvaluationWording_h

#include "itkTransport/StudyResults.h"

namespace itk::lot
{
/** Such as "81.0 (70.2 to 88.9)", with this many decimals. */
std::string
Interval(const Estimate & estimate, double scale = 100, int digits = 1);

/** Says who won, and by how much, in a sentence that lacks its unit and its full stop. A winner's metric is `better`,
 * which is "higher" or "lower". */
std::string
CompareWithModel(const Performance & baseline,
                 const std::string & metric,
                 const std::string & better,
                 double              scale,
                 int                 digits);
} // namespace itk::lot

#endif
