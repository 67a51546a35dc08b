#ifndef lot_io_tables_BidsScans_h
#define lot_io_tables_BidsScans_h

#include "base/Wording.h"
#include "io/tables/BidsFiles.h"
#include "itkTransport/Options.h"

namespace itk::lot
{
/** Returns those that the options choose. Throws if they are of several tracers, or some are versions of one scan. */
std::vector<BidsScan>
ChooseBidsScans(const Path & root, const TableOptions & options, Notes & notes);
} // namespace itk::lot

#endif
