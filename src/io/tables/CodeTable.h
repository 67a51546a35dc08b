#ifndef lot_io_tables_CodeTable_h
#define lot_io_tables_CodeTable_h

#include "io/output/StagedOutput.h"
#include "itkTransportSample.h"

namespace itk::lot
{
/** From the columns plane, z_1, z_2 and so on, and optionally total. An empty coordinate is zero. Columns
 * other than those that encoding writes are refused. */
std::vector<Code>
ReadCodes(const Path & path);
} // namespace itk::lot

#endif
