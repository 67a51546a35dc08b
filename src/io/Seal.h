#ifndef lot_io_Seal_h
#define lot_io_Seal_h

#include "io/output/StagedOutput.h"

/** A model file starts with a few lines of text, in HDF5's user block: what it is, its format version, its length and
 * a checksum of the rest. So damage is found before HDF5 parses anything. */
namespace itk::lot
{
void
Seal(const Path & path, unsigned int version);

/** Returns whether the file starts as a model does. */
bool
HasSeal(const Path & path);

/** Returns the file's version. Throws if it is not a whole, unaltered model of at most the newest version. */
unsigned int
CheckSeal(const Path & path, unsigned int newestVersion);
} // namespace itk::lot

#endif
