#ifndef lot_io_dicom_DicomPetTags_h
#define lot_io_dicom_DicomPetTags_h

#include "io/dicom/DicomPlaces.h"
#include "io/pet/Clock.h"
#include "io/pet/Suv.h"

namespace itk::lot
{
/** The tags that give a slice's times and SUV, wherever its file has them. They are parsed only when asked for, and
 * each getter throws, naming the tag, if it is not valid. */
struct DicomPetTags
{
  DicomItem elements;
  /** The radiopharmaceuticals that may be this slice's. The elements are of the first. */
  std::size_t injections{};

  std::string
  GetText(DicomTag tag) const;

  Reading
  GetNumber(DicomTag tag) const;

  /** In seconds. Zero counts as missing. */
  Reading
  GetDuration() const;

  /** In Bq. */
  Reading
  GetDose() const;

  /** It gives nothing if the value stops before the time of day. */
  std::optional<ClockTime>
  GetDateTime(DicomTag tag) const;

  std::optional<ClockTime>
  GetSeriesTime() const;

  std::optional<ClockTime>
  GetAcquisitionTime() const;

  /** Throws if it is missing. */
  ClockTime
  GetInjectionTime() const;
};

/** One for each frame of the file. */
std::vector<DicomPetTags>
KeepPetTags(const DicomFrameTags & tags);

/** Such as "PatientWeight (0010,1030)". */
std::string
NameTag(DicomTag tag);
} // namespace itk::lot

#endif
