#include "io/dicom/DicomAcquisition.h"

#include "base/Error.h"
#include "io/dicom/DicomDictionary.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** Some writers round one of two equal times to a whole second. */
constexpr double ClockRounding = 1;

struct PetSlice
{
  DicomPetTags tags;
  std::string  unit;
  std::string  unitCode;
};

/** What the slices of a series show together. */
struct SeriesStart
{
  std::optional<ClockTime> firstAcquisition;
  /** Where one slice's reference time is zero, they mark the starts of frames rather than their mean activity. */
  bool hasMeanActivityTimes{ true };
};

SeriesStart
FindSeriesStart(const std::vector<PetSlice> & slices)
{
  SeriesStart start;
  for (const PetSlice & slice : slices)
  {
    const auto time = slice.tags.GetAcquisitionTime();
    if (time && (!start.firstAcquisition || SecondsBetween(*start.firstAcquisition, *time) < 0))
    {
      start.firstAcquisition = time;
    }
    start.hasMeanActivityTimes &=
      time && slice.tags.GetNumber(dicom::FrameReferenceTime).value.value_or(0) > 0 && slice.tags.GetDuration().value;
  }
  return start;
}

ClockTime
RequireTime(const std::optional<ClockTime> & time, DicomTag tag)
{
  if (!time)
  {
    Fail(NameTag(tag), " is missing; add it, since it cannot be guessed");
  }
  return *time;
}

/** Gives the seconds from the injection to the time, and throws unless they are plausible. */
double
MeasureUptake(const DicomPetTags & tags, const ClockTime & time, std::optional<double> halfLife)
{
  const ClockTime injection = tags.GetInjectionTime();
  const double    seconds = SecondsBetween(injection, time);
  if (halfLife && !(injection.day && time.day) && IsWithinUsefulLife(seconds + SecondsInDay, *halfLife))
  {
    Fail(injection.day ? time.name : injection.name,
         " comes with no date, and with this half-life the injection may have been days before the scan; add ",
         injection.day ? "its date" : NameTag(dicom::RadiopharmaceuticalStartDateTime));
  }
  CheckUptakeTime(seconds, injection.name, time.name, halfLife);
  return seconds;
}

/** Gives the seconds from the injection to the start of the slice. Only the series' start must be plausible, since a
 * dynamic scan may run until little is left. */
double
MeasureSliceStart(const DicomPetTags & tags, const SeriesStart & start, std::optional<double> halfLife)
{
  const ClockTime first = RequireTime(start.firstAcquisition, dicom::AcquisitionTime);
  return MeasureUptake(tags, first, halfLife) +
         SecondsBetween(first, RequireTime(tags.GetAcquisitionTime(), dicom::AcquisitionTime));
}

/** The time that START means. A series that was processed afterwards often has the time of that as its own. */
ClockTime
FindScanTime(const DicomPetTags & tags, const SeriesStart & start, double halfLife)
{
  const auto series = tags.GetSeriesTime();
  if (series && (!start.firstAcquisition || SecondsBetween(*start.firstAcquisition, *series) < ClockRounding))
  {
    return *series;
  }
  if (const auto scan = tags.GetDateTime(dicom::GeScanDateTime))
  {
    return *scan;
  }
  if (!start.hasMeanActivityTimes)
  {
    return RequireTime(start.firstAcquisition, dicom::AcquisitionTime);
  }
  ClockTime     time = RequireTime(tags.GetAcquisitionTime(), dicom::AcquisitionTime);
  const Reading reference = tags.GetNumber(dicom::FrameReferenceTime);
  time.seconds +=
    FindMeanActivityTime(tags.GetDuration().Require(), halfLife) - reference.Require() / MillisecondsInSecond;
  time.name += " less " + reference.name;
  return time;
}

/** Gives the injected activity over that at the time for which the slice's values hold. */
double
FindDecayFactor(const DicomPetTags & tags, const SeriesStart & start)
{
  const std::string kind = tags.GetText(dicom::DecayCorrection);
  const std::string enhanced = tags.GetText(dicom::DecayCorrected);
  if (enhanced != "YES" && enhanced != "NO" && kind != "START" && kind != "ADMIN" && kind != "NONE")
  {
    Fail(NameTag(dicom::DecayCorrection), " is ", kind.empty() ? "missing" : kind, "; it must be START, ADMIN or NONE");
  }
  const bool isCorrected = enhanced.empty() ? kind != "NONE" : enhanced == "YES";
  if (const DicomTags all(tags.elements);
      isCorrected && all.Has(dicom::CorrectedImage) && !all.Lists(dicom::CorrectedImage, "DECY"))
  {
    Fail("the scan is said to be corrected for decay, but ",
         NameTag(dicom::CorrectedImage),
         " lacks DECY; correct it or ",
         NameTag(dicom::DecayCorrection));
  }
  if (isCorrected && kind == "ADMIN")
  {
    return 1;
  }
  const double halfLife = CheckHalfLife(tags.GetNumber(dicom::RadionuclideHalfLife), tags.GetText(dicom::CodeMeaning));
  if (!isCorrected)
  {
    const double seconds = MeasureSliceStart(tags, start, halfLife);
    return std::exp2((seconds + FindMeanActivityTime(tags.GetDuration().Require(), halfLife)) / halfLife);
  }
  const auto      stated = tags.GetDateTime(dicom::DecayCorrectionDateTime);
  const ClockTime time = stated || kind != "START" ? RequireTime(stated, dicom::DecayCorrectionDateTime)
                                                   : FindScanTime(tags, start, halfLife);
  return std::exp2(MeasureUptake(tags, time, halfLife) / halfLife);
}

void
RequireAttenuationCorrection(const DicomPetTags & tags)
{
  const DicomTags all(tags.elements);
  const bool      isDenied = tags.GetText(dicom::AttenuationCorrected) == "NO";
  if (isDenied || (all.Has(dicom::CorrectedImage) && !all.Lists(dicom::CorrectedImage, "ATTN")))
  {
    Fail(NameTag(isDenied ? dicom::AttenuationCorrected : dicom::CorrectedImage),
         " says that the scan is not corrected for attenuation; choose the corrected series");
  }
}

/** Gives the factor that takes the slice to SUV with no dose or time, if there is one. */
std::optional<double>
FindReadyFactor(const PetSlice & slice)
{
  const std::string type = slice.tags.GetText(dicom::SUVType);
  if (slice.unit == SuvUnit)
  {
    const bool isInCode = itksys::SystemTools::UpperCase(slice.unitCode).contains("{SUV");
    RequireBodyWeightSuv(isInCode ? "the unit" : NameTag(dicom::SUVType), isInCode ? slice.unitCode : type);
    return 1;
  }
  const double factor = slice.unit == "CNTS" ? slice.tags.GetNumber(dicom::PhilipsSuvScaleFactor).value.value_or(0) : 0;
  return factor > 0 && (type.empty() || type == "BW") ? std::optional(factor) : std::nullopt;
}

/** Gives the Bq/ml in the slice's unit. */
double
FindConcentrationFactor(const PetSlice & slice)
{
  const bool isCounts = slice.unit == "CNTS";
  const auto factor =
    isCounts ? slice.tags.GetNumber(dicom::PhilipsActivityScaleFactor).value : ParseConcentrationUnit(slice.unit);
  if (!factor || *factor <= 0)
  {
    Fail(NameTag(dicom::Units),
         " is ",
         slice.unit.empty() ? "missing" : slice.unit,
         isCounts ? ", and no scale factor of Philips' gives the activity" : ", so the activity is unknown",
         "; export the PET series in Bq/ml");
  }
  return *factor;
}

class DicomAcquisition : public Acquisition
{
public:
  explicit DicomAcquisition(const std::vector<const DicomSlice *> & slices)
  {
    for (const DicomSlice * slice : slices)
    {
      m_Slices.push_back({ slice->pet, slice->scale.unit, ToPrintable(slice->scale.unitCode) });
    }
  }

  std::vector<double>
  GetDurations() const override
  {
    if (std::ranges::none_of(m_Slices,
                             [](const PetSlice & slice) { return slice.tags.GetDuration().value.has_value(); }))
    {
      return {};
    }
    return ForEachSlice([](const PetSlice & slice) { return slice.tags.GetDuration().Require(); });
  }

  std::vector<double>
  GetStarts() const override
  {
    const SeriesStart start = FindSeriesStart(m_Slices);
    return ForEachSlice([&](const PetSlice & slice) {
      slice.tags.GetDuration().Require();
      return MeasureSliceStart(slice.tags, start, std::nullopt);
    });
  }

  std::vector<double>
  GetSuvFactors() const override
  {
    std::optional<SeriesStart> start;
    return ForEachSlice([&](const PetSlice & slice) {
      RequireAttenuationCorrection(slice.tags);
      if (const auto factor = FindReadyFactor(slice))
      {
        return *factor;
      }
      const double becquerels = FindConcentrationFactor(slice);
      const double gramsPerBecquerel =
        DivideWeightByDose(slice.tags.GetNumber(dicom::PatientWeight), slice.tags.GetDose());
      if (!start)
      {
        start = FindSeriesStart(m_Slices);
      }
      return becquerels * gramsPerBecquerel * FindDecayFactor(slice.tags, *start);
    });
  }

private:
  template <typename TFunction>
  std::vector<double>
  ForEachSlice(const TFunction & function) const
  {
    std::vector<double> numbers(m_Slices.size());
    std::transform(m_Slices.begin(), m_Slices.end(), numbers.begin(), function);
    return numbers;
  }

  std::vector<PetSlice> m_Slices;
};
} // namespace

std::shared_ptr<const Acquisition>
MakeDicomAcquisition(const std::vector<const DicomSlice *> & slices)
{
  return std::make_shared<DicomAcquisition>(slices);
}
} // namespace itk::lot
