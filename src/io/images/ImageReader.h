#ifndef lot_io_images_ImageReader_h
#define lot_io_images_ImageReader_h

#include "io/images/Stack.h"
#include "itkTransport/LabelImage.h"

namespace itk::lot
{
/** With whichever reader the file or folder needs. */
Stack
ReadStack(const Path & path, const std::string & series, bool withVoxels);

/** As Reduce, but whole numbers stay exact. */
LabelImage
ToLabels(Stack stack, const ReadOptions & options);

/** A field that pushes, in LPS millimetres. Throws if the stack is not a field. */
Raster
ToField(Stack stack);
} // namespace itk::lot

#endif
