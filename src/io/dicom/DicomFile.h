#ifndef lot_io_dicom_DicomFile_h
#define lot_io_dicom_DicomFile_h

#include "io/dicom/DicomTags.h"
#include "io/output/StagedOutput.h"

#include <istream>
#include <memory>

namespace itk::lot
{
/** A run of bytes in the stream that OpenDicom gives. */
struct DicomExtent
{
  std::uint64_t start{};
  std::uint64_t length{};
};

/** Where a file keeps its pixels. */
struct DicomPixelData
{
  /** Zero if the file has none. */
  DicomTag    tag{};
  std::string type;
  bool        isBigEndian{};
  DicomExtent whole;
  /** Only compressed pixels have fragments. Each comes with its first four bytes. */
  std::vector<std::pair<DicomExtent, std::string>> fragments;
};

struct DicomFile
{
  /** The public tags before the pixels and a few private ones, with the file's meta information. */
  DicomItem      elements;
  DicomPixelData pixels;
};

/** Whether the first bytes of a file are those of DICOM, with or without a preamble. */
bool
StartsAsDicom(const Path & path);

/** Reads the tags, and checks that the pixels are all there without reading them. If it throws, `file` keeps the tags
 * before the fault.
 *
 * GDCM's reader is not used, because it aborts the process on many damaged files and pads others with zeros. */
void
ParseDicom(const Path & path, DicomFile & file);

/** The file's bytes or, if it is deflated, those of its data set. */
std::unique_ptr<std::istream>
OpenDicom(const Path & path);

std::string
ReadExtent(std::istream & stream, const DicomExtent & extent);

[[noreturn]] void
RefuseCutShort();
} // namespace itk::lot

#endif
