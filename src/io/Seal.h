#ifndef lot_io_Seal_h
#define lot_io_Seal_h

#include "io/StagedOutput.h"

/** A model file starts with a few lines of text, in HDF5's user block: what it is, its format version, its length and
 * a checksum of the rest. So damage is found before HDF5 parses anything. */
namespace itk::lot
{
void
Seal(const Path & path, unsigned int version);

/** Throws if the file is not a whole, unaltered model of at most this version. */
void
CheckSeal(const Path & path, unsigned int newestVersion);
} // namespace itk::lot

#endif
