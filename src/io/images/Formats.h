#ifndef lot_io_images_Formats_h
#define lot_io_images_Formats_h

#include "io/output/StagedOutput.h"

#include "itkImageIOBase.h"

namespace itk::lot
{
/** One of each of the usual formats, which work without being registered, and then whatever is registered. */
const std::vector<ImageIOBase::Pointer> &
ListFormats();

/** A fresh reader or writer for the file, or null. Hold the lock on the file libraries. */
ImageIOBase::Pointer
FindFormat(const Path & path, bool isForWriting);
} // namespace itk::lot

#endif
