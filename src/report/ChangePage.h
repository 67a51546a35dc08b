#ifndef lot_report_ChangePage_h
#define lot_report_ChangePage_h

#include "itkTransportChangeResult.h"
#include "prepare/Preparation.h"
#include "report/Report.h"

namespace itk::lot
{
Report
ReportChange(const Change & change);

/** Returns plain sentences on the lesions and on the map. */
std::vector<std::string>
Summarise(const Change & change);

/** Returns sentences for a paper on how the change was measured. */
std::vector<std::string>
ListChangeMethods(const Change &           change,
                  const ChangeOptions &    options,
                  const PreparationSetup & setup,
                  bool                     hasRegions);

/** Draws both scans as maximum projections seen from the front, with each lesion's number. */
Figure
DrawProjections(const Change & change);
} // namespace itk::lot

#endif
