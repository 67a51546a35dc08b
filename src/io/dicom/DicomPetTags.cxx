#include "io/dicom/DicomPetTags.h"

#include "base/Error.h"
#include "gdcmDict.h"
#include "gdcmDicts.h"
#include "gdcmGlobal.h"
#include "io/dicom/DicomDictionary.h"

#include <algorithm>
#include <map>

namespace itk::lot
{
namespace
{
void
CopyTags(const DicomTags & source, std::initializer_list<DicomTag> tags, DicomItem & copies)
{
  for (const DicomTag tag : tags)
  {
    if (const DicomElement * element = source.Find(tag))
    {
      copies.push_back(*element);
    }
  }
}

/** Moves each to the first block of its group. */
DicomItem
KeepPrivateTags(const DicomTags & file)
{
  DicomItem kept;
  for (const auto & [tag, creator] : { std::pair(dicom::GeScanDateTime, dicom::GePetCreator),
                                       std::pair(dicom::PhilipsSuvScaleFactor, dicom::PhilipsPetCreator),
                                       std::pair(dicom::PhilipsActivityScaleFactor, dicom::PhilipsPetCreator) })
  {
    if (const DicomElement * element = file.FindPrivate(tag, creator))
    {
      kept.emplace_back(*element).tag = tag;
    }
  }
  return kept;
}

/** An enhanced frame names its own by number. Of several others, those without a dose are placeholders. */
std::vector<DicomTags>
ListInjections(const DicomTags & frame)
{
  const std::vector<DicomTags> all = frame.GetItems(dicom::RadiopharmaceuticalInformationSequence);
  const DicomElement *         number = frame.Find(dicom::RadiopharmaceuticalAgentNumber);
  std::vector<DicomTags>       possible;
  std::ranges::copy_if(all, std::back_inserter(possible), [&](const DicomTags & item) {
    const DicomElement * own = item.Find(dicom::RadiopharmaceuticalAgentNumber);
    return number != nullptr && own != nullptr ? own->bytes == number->bytes : item.Has(dicom::RadionuclideTotalDose);
  });
  return possible.empty() ? all : possible;
}

void
RequireOneInjection(const DicomPetTags & tags)
{
  if (tags.injections > 1)
  {
    Fail(NameTag(dicom::RadiopharmaceuticalInformationSequence),
         " lists ",
         tags.injections,
         " injections, and does not say which was scanned; remove the others");
  }
}

std::optional<ClockTime>
ReadTimeOnDate(const DicomPetTags & tags, DicomTag time, const std::string & date)
{
  return ParseClockTime(NameTag(time), tags.GetText(time), date, tags.GetText(dicom::TimezoneOffsetFromUTC));
}
} // namespace

std::string
NameTag(DicomTag tag)
{
  static const std::map<DicomTag, std::string> privateNames{
    { dicom::GeScanDateTime, "GE's scan time" },
    { dicom::PhilipsSuvScaleFactor, "Philips' SUV scale factor" },
    { dicom::PhilipsActivityScaleFactor, "Philips' activity concentration scale factor" },
  };
  const gdcm::Dict & dictionary = gdcm::Global::GetInstance().GetDicts().GetPublicDict();
  const auto         found = privateNames.find(tag);
  return Text(found != privateNames.end() ? found->second : dictionary.GetDictEntry(gdcm::Tag(tag)).GetKeyword(),
              ' ',
              gdcm::Tag(tag));
}

std::vector<DicomPetTags>
KeepPetTags(const DicomFrameTags & tags)
{
  const DicomItem              privateTags = KeepPrivateTags(tags.file);
  const std::vector<DicomTags> phases = tags.file.GetItems(dicom::PhaseInformationSequence);
  const std::vector<double> phaseOf = phases.empty() ? std::vector<double>() : tags.file.GetNumbers(dicom::PhaseVector);
  std::vector<DicomPetTags> kept(tags.groups.size(), { privateTags });
  for (std::size_t frame = 0; frame < kept.size(); ++frame)
  {
    DicomTags own = tags.Of(frame);
    // Dynamic nuclear medicine keeps its frames' durations with their phases.
    if (frame < phaseOf.size() && phaseOf[frame] >= 1 && phaseOf[frame] <= static_cast<double>(phases.size()))
    {
      own = phases[static_cast<std::size_t>(phaseOf[frame]) - 1].Over(own);
    }
    DicomItem & elements = kept[frame].elements;
    CopyTags(own,
             { dicom::SOPClassUID,
               dicom::SeriesDate,
               dicom::SeriesTime,
               dicom::AcquisitionDate,
               dicom::AcquisitionTime,
               dicom::AcquisitionDateTime,
               dicom::FrameAcquisitionDateTime,
               dicom::TimezoneOffsetFromUTC,
               dicom::ActualFrameDuration,
               dicom::FrameAcquisitionDuration,
               dicom::FrameReferenceTime,
               dicom::PatientWeight,
               dicom::SUVType,
               dicom::CorrectedImage,
               dicom::AttenuationCorrected,
               dicom::DecayCorrection,
               dicom::DecayCorrected,
               dicom::DecayCorrectionDateTime },
             elements);
    const std::vector<DicomTags> injections = ListInjections(own);
    kept[frame].injections = injections.size();
    if (!injections.empty())
    {
      CopyTags(injections[0],
               { dicom::RadionuclideTotalDose,
                 dicom::RadionuclideHalfLife,
                 dicom::RadiopharmaceuticalStartTime,
                 dicom::RadiopharmaceuticalStartDateTime },
               elements);
      CopyTags(injections[0].GetFirstItem(dicom::RadionuclideCodeSequence), { dicom::CodeMeaning }, elements);
    }
  }
  return kept;
}

std::string
DicomPetTags::GetText(DicomTag tag) const
{
  return ToPrintable(DicomTags(elements).GetText(tag));
}

Reading
DicomPetTags::GetNumber(DicomTag tag) const
{
  const std::string name = NameTag(tag);
  return { name, Concerning(name, [&] { return DicomTags(elements).GetNumber(tag); }) };
}

Reading
DicomPetTags::GetDuration() const
{
  const Reading duration =
    GetNumber(DicomTags(elements).Has(dicom::FrameAcquisitionDuration) ? dicom::FrameAcquisitionDuration
                                                                       : dicom::ActualFrameDuration);
  const double seconds = duration.value.value_or(0) / MillisecondsInSecond;
  if (seconds < 0)
  {
    Fail(duration.name, " is negative; correct it");
  }
  return { duration.name, seconds > 0 ? std::optional(seconds) : std::nullopt };
}

Reading
DicomPetTags::GetDose() const
{
  RequireOneInjection(*this);
  // These two classes define the dose in MBq, though some writers give Bq. No dose is plausible as both.
  constexpr double  leastBecquerels = 1e5;
  constexpr double  becquerelsInMegabecquerel = 1e6;
  const std::string sopClass = GetText(dicom::SOPClassUID);
  Reading           dose = GetNumber(dicom::RadionuclideTotalDose);
  if ((sopClass == dicom::EnhancedPetClass || sopClass == dicom::NuclearMedicineClass) && dose.value &&
      *dose.value < leastBecquerels)
  {
    *dose.value *= becquerelsInMegabecquerel;
  }
  return dose;
}

std::optional<ClockTime>
DicomPetTags::GetDateTime(DicomTag tag) const
{
  constexpr std::size_t dateLength = 8;
  const std::string     text = GetText(tag);
  const std::size_t     sign = std::min(text.find_first_of("+-"), text.size());
  if (sign <= dateLength)
  {
    return std::nullopt;
  }
  return ParseClockTime(NameTag(tag),
                        text.substr(dateLength, sign - dateLength),
                        text.substr(0, dateLength),
                        sign < text.size() ? text.substr(sign) : GetText(dicom::TimezoneOffsetFromUTC));
}

std::optional<ClockTime>
DicomPetTags::GetSeriesTime() const
{
  return ReadTimeOnDate(*this, dicom::SeriesTime, GetText(dicom::SeriesDate));
}

std::optional<ClockTime>
DicomPetTags::GetAcquisitionTime() const
{
  for (const DicomTag tag : { dicom::FrameAcquisitionDateTime, dicom::AcquisitionDateTime })
  {
    if (auto time = GetDateTime(tag))
    {
      return time;
    }
  }
  return ReadTimeOnDate(*this, dicom::AcquisitionTime, GetText(dicom::AcquisitionDate));
}

ClockTime
DicomPetTags::GetInjectionTime() const
{
  RequireOneInjection(*this);
  auto time = GetDateTime(dicom::RadiopharmaceuticalStartDateTime);
  time = time ? time : ReadTimeOnDate(*this, dicom::RadiopharmaceuticalStartTime, {});
  if (!time)
  {
    Fail("the injection time is missing; add ",
         NameTag(dicom::RadiopharmaceuticalStartDateTime),
         " or ",
         NameTag(dicom::RadiopharmaceuticalStartTime));
  }
  return *time;
}
} // namespace itk::lot
