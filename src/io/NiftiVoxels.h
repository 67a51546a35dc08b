#ifndef lot_io_NiftiVoxels_h
#define lot_io_NiftiVoxels_h

#include "io/StagedOutput.h"

#include <vector>

namespace itk::lot
{
/** The scaled values of a NIfTI-1 or Analyze file, in file order, or nothing if they are not real numbers.
 *
 * ITK's reader fills a truncated file with zeros and turns NaN into zero, both silently. This one throws for the
 * first and keeps the second. Threads may call it at once. */
std::vector<float>
ReadNiftiVoxels(const Path & path);
} // namespace itk::lot

#endif
