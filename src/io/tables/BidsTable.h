#ifndef lot_io_tables_BidsTable_h
#define lot_io_tables_BidsTable_h

#include "base/Wording.h"
#include "io/output/StagedOutput.h"
#include "itkTransport/Options.h"

namespace itk::lot
{
/** Returns the text of a cohort's table: the chosen PET scans, with their participants' and sessions' columns. */
std::string
TabulateBids(const Path & root, const TableOptions & options, Notes & notes);
} // namespace itk::lot

#endif
