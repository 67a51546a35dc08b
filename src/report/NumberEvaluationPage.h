#ifndef lot_report_NumberEvaluationPage_h
#define lot_report_NumberEvaluationPage_h

#include "itkTransport/StudyResults.h"
#include "report/Report.h"

namespace itk::lot
{
/** These two are Summarise and ReportEvaluation for a numeric outcome. */
std::vector<std::string>
SummariseNumbers(const Evaluation & evaluation);

Report
ReportNumbers(const Evaluation & evaluation);
} // namespace itk::lot

#endif
