#ifndef lot_io_ScanFileNames_h
#define lot_io_ScanFileNames_h

#include "cohort/Cohort.h"

namespace itk::lot
{
/** Returns a name without an ending for each scan's files. It is the scan's own, with the folders that tell it from its
 * namesakes, and no two are the same on any file system. */
std::vector<std::string>
NameScanFiles(const Cohort & cohort);
} // namespace itk::lot

#endif
