#ifndef lot_io_tables_CodeTable_h
#define lot_io_tables_CodeTable_h

#include "io/output/StagedOutput.h"
#include "itkTransport/Sample.h"

namespace itk::lot
{
struct CodeRow
{
  std::string path;
  std::string planeLabel;
  Code        code;
};

/** Returns the text of a table that ReadCodes reads. */
std::string
FormatCodes(const std::vector<CodeRow> & rows);

/** Reads the columns plane, z_1, z_2 and so on, and optionally total. An empty coordinate is zero. Columns
 * other than those that encoding writes are refused. */
std::vector<Code>
ReadCodes(const Path & path);
} // namespace itk::lot

#endif
