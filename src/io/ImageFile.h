#ifndef lot_io_ImageFile_h
#define lot_io_ImageFile_h

#include "io/StagedOutput.h"
#include "model/Cohort.h"

namespace itk::lot
{
/** A scalar 2D or 3D image in any format that ITK reads. */
std::shared_ptr<const ImageProvider>
OpenImage(const Path & path);

/** Whether ITK has a reader for files with this name's ending. */
bool
HasImageEnding(const Path & path);

/** Failures of these name the file. */
Raster
ReadImage(const Path & path);
Raster
ReadField(const Path & path);

/** Fails now if the name has no format that can hold the result. */
void
CheckImageFormat(const Path & path, bool isField);
void
WriteImage(const Raster & image, const Path & path);
void
WriteField(const Raster & field, const Path & path);

/** The ending for images that a command names itself. */
inline std::string
DefaultEnding(const Grid & grid)
{
  return grid.dimension == 3 ? ".nii" : ".nrrd";
}
} // namespace itk::lot

#endif
