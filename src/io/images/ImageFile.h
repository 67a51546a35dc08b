#ifndef lot_io_images_ImageFile_h
#define lot_io_images_ImageFile_h

#include "io/output/StagedOutput.h"
#include "itkTransportFieldFile.h"
#include "itkTransportLabelImage.h"
#include "cohort/Cohort.h"

namespace itk::lot
{
/** A file in any format that ITK reads, or a folder of DICOM slices, of which `series` chooses one. */
std::shared_ptr<const ImageProvider>
OpenImage(const Path & path, const std::string & series = {});

/** Whether the name ends as an image's does. */
bool
HasImageEnding(const Path & path);

/** A failure names the file. */
Raster
ReadImage(const Path & path, const ReadOptions & options = {});
LabelImage
ReadLabels(const Path & path, const ReadOptions & options = {});

/** Fails now if the name has no format that keeps real values and geometry. */
void
CheckImageFormat(const Path & path);

/** Nothing but the grid and the values is written.  */
void
WriteImage(const Raster & image, const Path & path);

/** As floats, or as doubles if a label needs them. */
void
WriteLabels(const LabelImage & labels, const Path & path);

/** The ending for images that a command names itself. */
inline std::string
DefaultEnding(const Grid & grid)
{
  return grid.dimension == 3 ? ".nii" : ".nrrd";
}
} // namespace itk::lot

#endif
