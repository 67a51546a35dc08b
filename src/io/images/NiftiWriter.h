#ifndef lot_io_images_NiftiWriter_h
#define lot_io_images_NiftiWriter_h

#include "io/output/StagedOutput.h"
#include "itkTransport/Raster.h"

namespace itk::lot
{
/** An image or a field of floats or doubles, to a staged path. Unlike ITK's writer, this keeps a shear. */
template <typename TValue>
void
WriteNifti(const Grid & grid, const std::vector<TValue> & values, const Path & staged);
} // namespace itk::lot

#endif
