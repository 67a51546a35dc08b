#include "io/dicom/DicomTimes.h"

#include "base/Text.h"
#include "io/dicom/DicomDictionary.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace itk::lot
{
namespace
{
constexpr double      Unknown = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t DateLength = 8;
/** These count in the digits HHMMSS, which keep the order of times but not the distances between them. */
constexpr double Day = 240000;
constexpr double HalfDay = 120000;

/** From HHMMSS.FFFFFF, of which any end may be missing. Old files have colons. */
double
ParseTime(std::string text)
{
  constexpr std::size_t wholeDigits = 6;
  std::erase(text, ':');
  if (!text.empty() && text.size() < wholeDigits)
  {
    text.resize(wholeDigits, '0');
  }
  return ParseNumber<double>(text).value_or(Unknown);
}

/** From YYYYMMDD. Old files have full stops. */
double
ParseDate(std::string text)
{
  std::erase(text, '.');
  return ParseNumber<double>(text).value_or(Unknown);
}

void
AddDateTime(const std::string & text, DicomMoment & moment)
{
  // The offset from UTC is taken to be the same throughout a series.
  const std::string local = text.substr(0, text.find_first_of("+-"));
  moment.push_back(ParseDate(local.substr(0, DateLength)));
  moment.push_back(ParseTime(local.substr(std::min(DateLength, local.size()))));
}

void
AddAcquisitionTime(const DicomTags & tags, DicomMoment & moment)
{
  const double date = ParseDate(tags.GetText(dicom::AcquisitionDate));
  const double time = ParseTime(tags.GetText(dicom::AcquisitionTime));
  // Without a date, a time long before the start of the series is on the next day.
  const bool isPastMidnight = std::isnan(date) && time < ParseTime(tags.GetText(dicom::SeriesTime)) - HalfDay;
  moment.insert(moment.end(), { date, isPastMidnight ? time + Day : time });
}

void
AddTags(const DicomTags & tags, DicomMoment & moment)
{
  const auto add = [&](std::initializer_list<DicomTag> some, bool apply = true) {
    for (const DicomTag tag : some)
    {
      moment.push_back(apply ? tags.GetNumber(tag).value_or(Unknown) : Unknown);
    }
  };
  // PS3.3 C.8.9.4.1.9 orders gates by R-R interval and then trigger time, and other frames by their reference time.
  const bool isGated = tags.Lists(dicom::SeriesType, "GATED") || tags.GetCount(dicom::NumberOfTimeSlots) > 1;
  add({ dicom::LowRRValue, dicom::TriggerTime, dicom::ImageIndex }, isGated);
  add({ dicom::NominalRespiratoryTriggerDelayTime,
        dicom::NominalPercentageOfRespiratoryPhase,
        dicom::NominalCardiacTriggerDelayTime,
        dicom::NominalPercentageOfCardiacPhase,
        dicom::FrameReferenceTime });
  AddDateTime(tags.GetText(dicom::FrameReferenceDateTime), moment);
  AddDateTime(tags.GetText(dicom::FrameAcquisitionDateTime), moment);
  add({ dicom::TemporalPositionIndex, dicom::TemporalPositionIdentifier });
  AddDateTime(tags.GetText(dicom::AcquisitionDateTime), moment);
  AddAcquisitionTime(tags, moment);
  add({ dicom::TriggerTime,
        dicom::ImageIndex,
        dicom::AcquisitionNumber,
        dicom::InstanceNumber,
        dicom::ConcatenationFrameOffsetNumber });
}
} // namespace

std::vector<DicomMoment>
ReadMoments(const DicomFrameTags & tags)
{
  std::vector<DicomMoment> moments(tags.groups.size());
  for (std::size_t frame = 0; frame < moments.size(); ++frame)
  {
    AddTags(tags.Of(frame), moments[frame]);
  }
  // Nuclear medicine numbers its frames in these, as in PS3.3 C.8.4.8.
  for (const DicomTag tag : { dicom::EnergyWindowVector,
                              dicom::DetectorVector,
                              dicom::PhaseVector,
                              dicom::RRIntervalVector,
                              dicom::TimeSlotVector,
                              dicom::TimeSliceVector })
  {
    const std::vector<double> numbers = moments.size() > 1 ? GetFrameVector(tags, tag) : std::vector<double>();
    for (std::size_t frame = 0; frame < moments.size(); ++frame)
    {
      moments[frame].push_back(numbers.empty() ? Unknown : numbers[frame]);
    }
  }
  return moments;
}

void
KeepCommonEntries(const std::vector<DicomMoment *> & moments)
{
  for (std::size_t entry = 0; entry < moments[0]->size(); ++entry)
  {
    if (std::ranges::any_of(moments, [&](const auto * moment) { return std::isnan((*moment)[entry]); }))
    {
      for (DicomMoment * moment : moments)
      {
        (*moment)[entry] = 0;
      }
    }
  }
}
} // namespace itk::lot
