#ifndef lot_io_dicom_DicomInstance_h
#define lot_io_dicom_DicomInstance_h

#include "io/dicom/DicomPetTags.h"
#include "io/dicom/DicomScale.h"
#include "io/dicom/DicomTimes.h"

namespace itk::lot
{
/** One plane at one time, which DICOM calls a frame of its file. */
struct DicomSlice
{
  Grid         plane;
  DicomMoment  moment;
  DicomScale   scale;
  DicomPetTags pet;
};

/** How much a file says that its series holds. Each is zero if it does not say. */
struct DicomDeclaration
{
  std::size_t places{};
  std::size_t frames{};
  /** The files that one multi-frame image was split into. */
  std::size_t parts{};
};

/** All that is kept of a file's tags. */
struct DicomInstance
{
  Path        path;
  std::string uid;
  std::string sopClass;
  std::string seriesUid;
  std::string seriesNumber;
  std::string modality;
  std::string description;
  /** Why the file cannot be read. That matters only if its series is chosen. */
  std::string fault;

  DicomPixels      pixels;
  DicomDeclaration declared;
  bool             hasGeometry{};
  /** In the file's order. A report or an index has none. */
  std::vector<DicomSlice> slices;
};

/** Reads no pixels. Of a file with a fault, it gives the names that come before the fault. */
DicomInstance
ReadInstance(const Path & path);
} // namespace itk::lot

#endif
