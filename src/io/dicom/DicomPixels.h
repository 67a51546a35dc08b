#ifndef lot_io_dicom_DicomPixels_h
#define lot_io_dicom_DicomPixels_h

#include "io/dicom/DicomFile.h"
#include "io/dicom/DicomTable.h"

namespace itk::lot
{
enum class DicomCompression : std::uint8_t
{
  None,
  RunLength,
  Jpeg,
  JpegLs,
  Jpeg2000
};

/** How a file stores its frames. */
struct DicomPixels
{
  std::size_t columns{};
  std::size_t rows{};
  std::size_t frames{};
  std::size_t samples{};
  std::size_t bitsAllocated{};
  std::size_t bitsStored{};
  /** The unused bits below those that are stored. */
  std::size_t lowBits{};
  bool        isSigned{};
  bool        isReal{};
  bool        isBigEndian{};
  /** Single bytes that were written as big-endian words. */
  bool hasSwappedPairs{};
  /** Each sample has a plane of its own, instead of lying beside the others of its pixel. */
  bool isPlanar{};
  /** Luminance and two chrominances, instead of red, green and blue. */
  bool isYbr{};
  /** Two pixels share their chrominances. */
  bool isSubsampled{};
  /** Red, green and blue, or none. */
  std::vector<DicomTable> palette;

  DicomCompression compression{};
  DicomExtent      whole;
  /** Those of each frame, if they are compressed. */
  std::vector<std::vector<DicomExtent>> fragments;

  std::size_t
  CountChannels() const
  {
    return palette.empty() ? samples : palette.size();
  }
};

/** Throws if the pixels are of a kind that cannot be read, or do not fill the frames that the tags declare. */
DicomPixels
DescribePixels(const DicomFile & file);

/** The stored values of a frame, counted from zero, by channel and then pixel. Colour is red, green and blue. */
std::vector<double>
ReadFrame(std::istream & stream, const DicomPixels & pixels, std::size_t frame);
} // namespace itk::lot

#endif
