#ifndef lot_report_DeviationPage_h
#define lot_report_DeviationPage_h

#include "report/Report.h"
#include "study/Deviation.h"

namespace itk::lot
{
Report
ReportDeviation(const DeviationTest &   test,
                const Scan &            scan,
                const Deviation &       deviation,
                const DeviationImages & images,
                const Raster &          underlay);

/** Returns the finding in plain sentences. */
std::string
SummariseDeviation(const DeviationTest & test, const Deviation & deviation);

/** Throws unless the underlay shows some of the common space. */
void
CheckUnderlay(const Grid & underlay, const Grid & common);
} // namespace itk::lot

#endif
