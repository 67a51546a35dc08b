#ifndef lot_io_AtlasFile_h
#define lot_io_AtlasFile_h

#include "io/output/StagedOutput.h"
#include "itkTransport/Atlas.h"

namespace itk::lot
{
/** The names come from a BIDS table with the columns `index` and `name`: the one that is named like the image, or else
 * dseg.tsv beside it. */
Atlas
ReadAtlas(const Path & path);
} // namespace itk::lot

#endif
