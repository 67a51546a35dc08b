#ifndef lot_io_images_ImageFile_h
#define lot_io_images_ImageFile_h

#include "io/output/StagedOutput.h"
#include "itkTransport/ImageFiles.h"
#include "cohort/Cohort.h"

namespace itk::lot
{
/** A file in any format that ITK reads, or a folder of DICOM slices, of which `series` chooses one. */
std::shared_ptr<const ImageProvider>
OpenImage(const Path & path, const std::string & series = {});

/** Whether the name ends as an image's does. */
bool
HasImageEnding(const Path & path);
} // namespace itk::lot

#endif
