#ifndef lot_io_dicom_DicomCodecs_h
#define lot_io_dicom_DicomCodecs_h

#include "io/dicom/DicomPixels.h"

namespace itk::lot
{
/** The samples of one frame. */
struct DicomSamples
{
  std::string bytes;
  /** The bytes in a sample. */
  std::size_t width{};
  bool        isBigEndian{};
  bool        isPlanar{};
};

/** Throws if there is no decoder for the transfer syntax. */
DicomCompression
FindCompression(const std::string & syntax);

/** Whether a fragment with these first bytes starts a frame of any kind of JPEG. */
bool
StartsCodeStream(std::string_view start);

/** Throws unless the code holds one whole frame of the size that `pixels` declares. */
DicomSamples
Decompress(std::string_view code, const DicomPixels & pixels);
} // namespace itk::lot

#endif
