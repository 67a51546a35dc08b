#include "io/pet/SidecarAcquisition.h"

#include "base/Error.h"
#include "io/pet/BodyWeight.h"
#include "io/pet/Clock.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** Times are often rounded to whole seconds. */
constexpr double SidecarRounding = 2;

std::vector<double>
ReadFrameDurations(const Sidecar & sidecar, std::size_t frames)
{
  std::vector<double> durations = sidecar.GetFrameNumbers("FrameDuration", frames);
  if (*std::ranges::min_element(durations) < 0)
  {
    Fail(sidecar.Name("FrameDuration"), " has a negative duration; correct it");
  }
  return durations;
}

std::optional<ClockTime>
ReadClock(const Sidecar & sidecar, const std::string & field)
{
  return ParseClockTime(sidecar.Name(field), sidecar.GetText(field));
}

/** Gives a time of day in seconds after the sidecar's time zero. */
Reading
ReadSinceTimeZero(const Sidecar & sidecar, const std::string & field)
{
  if (const auto time = ReadClock(sidecar, field))
  {
    for (const char * origin : { "TimeZero", "AcquisitionTime", "SeriesTime" })
    {
      if (const auto zero = ReadClock(sidecar, origin))
      {
        return { time->name, SecondsBetween(*zero, *time) };
      }
    }
  }
  return { sidecar.Name(field), {} };
}

Reading
ReadInjectionStart(const Sidecar & sidecar)
{
  const Reading start = sidecar.GetNumber("InjectionStart");
  const Reading byClock = start.value ? Reading() : ReadSinceTimeZero(sidecar, "RadiopharmaceuticalStartTime");
  return byClock.value ? byClock : start;
}

/** Gives them in seconds after the injection. */
std::vector<double>
ReadFrameStarts(const Sidecar & sidecar, std::size_t frames)
{
  std::vector<double>       starts = sidecar.GetFrameNumbers("FrameTimesStart", frames);
  const std::vector<double> durations = ReadFrameDurations(sidecar, frames);
  const double              injection = ReadInjectionStart(sidecar).Require();
  for (std::size_t frame = 0; frame < frames; ++frame)
  {
    // Gates all start together.
    const double step = frame + 1 < frames ? starts[frame + 1] - starts[frame] : 0;
    if (durations[frame] > (step > 0 ? step + SidecarRounding : SecondsInDay))
    {
      Fail(sidecar.Name("FrameDuration"),
           " has frame ",
           frame + 1,
           " last ",
           durations[frame],
           " s, ",
           step > 0 ? "past the start of the next" : "which is not plausible",
           "; give it and FrameTimesStart in seconds");
    }
    starts[frame] -= injection;
  }
  return starts;
}

Reading
ReadInjectedDose(const Sidecar & sidecar)
{
  if (!sidecar.Has("InjectedRadioactivity") && sidecar.Has("RadionuclideTotalDose"))
  {
    return sidecar.GetNumber("RadionuclideTotalDose");
  }
  const Reading     dose = sidecar.GetNumber("InjectedRadioactivity");
  const double      amount = dose.Require();
  const std::string unit = sidecar.GetText("InjectedRadioactivityUnits");
  const auto        becquerels = ParseActivityUnit(unit);
  if (!becquerels)
  {
    Fail(sidecar.Name("InjectedRadioactivityUnits"),
         " is ",
         unit.empty() ? "missing" : unit,
         "; give a unit such as MBq or mCi");
  }
  return { dose.name, amount * *becquerels };
}

double
ReadTracerHalfLife(const Sidecar & sidecar)
{
  const std::string nuclide = sidecar.GetText("TracerRadionuclide");
  if (sidecar.Has("RadionuclideHalfLife"))
  {
    return CheckHalfLife(sidecar.GetNumber("RadionuclideHalfLife"), nuclide);
  }
  const auto known = LookUpHalfLife(nuclide);
  if (!known)
  {
    Fail("the half-life is unknown, since ",
         sidecar.Name("TracerRadionuclide"),
         " is ",
         nuclide.empty() ? "missing" : nuclide,
         "; give one such as F18, or RadionuclideHalfLife in seconds");
  }
  return *known;
}

bool
IsDecayCorrected(const Sidecar & sidecar)
{
  const std::string flag = itksys::SystemTools::LowerCase(sidecar.GetText("ImageDecayCorrected"));
  const std::string kind = sidecar.GetText("DecayCorrection");
  if (flag.empty() && !kind.empty())
  {
    return kind != "NONE";
  }
  if (flag != "true" && flag != "false")
  {
    Fail(sidecar.Name("ImageDecayCorrected"), " is ", flag.empty() ? "missing" : flag, "; give true or false");
  }
  return flag == "true";
}

/** Gives the time to which the image is corrected, in seconds after time zero. */
Reading
ReadCorrectionTime(const Sidecar & sidecar)
{
  // Without InjectionStart, the sidecar is a converter's, whose time zero need not be that of the correction.
  if (sidecar.GetText("DecayCorrection") != "START" ||
      (sidecar.Has("ImageDecayCorrectionTime") && sidecar.Has("InjectionStart")))
  {
    return sidecar.GetNumber("ImageDecayCorrectionTime");
  }
  const double  scanStart = sidecar.GetNumber("ScanStart").value.value_or(0);
  const Reading series = ReadSinceTimeZero(sidecar, "SeriesTime");
  return series.value && *series.value <= scanStart ? series : Reading{ "the start of the scan", scanStart };
}

/** Gives, for each frame, the injected activity over that at the time for which its values hold. */
std::vector<double>
ReadDecayFactors(const Sidecar & sidecar, std::size_t frames)
{
  std::vector<double> factors(frames, 1);
  const Reading       injection = ReadInjectionStart(sidecar);
  if (!IsDecayCorrected(sidecar))
  {
    const double              halfLife = ReadTracerHalfLife(sidecar);
    const std::vector<double> starts = ReadFrameStarts(sidecar, frames);
    const std::vector<double> durations = ReadFrameDurations(sidecar, frames);
    CheckUptakeTime(starts[0], injection.name, "the first of FrameTimesStart", halfLife);
    std::transform(
      starts.begin(), starts.end(), durations.begin(), factors.begin(), [&](double start, double duration) {
        return std::exp2((start + FindMeanActivityTime(duration, halfLife)) / halfLife);
      });
  }
  else if (sidecar.GetText("DecayCorrection") != "ADMIN" ||
           (sidecar.Has("ImageDecayCorrectionTime") && sidecar.Has("InjectionStart")))
  {
    const Reading corrected = ReadCorrectionTime(sidecar);
    const double  injected = injection.Require();
    const double  uptake = corrected.Require() - injected;
    const double  halfLife = ReadTracerHalfLife(sidecar);
    CheckUptakeTime(uptake, injection.name, corrected.name, halfLife);
    factors.assign(frames, std::exp2(uptake / halfLife));
  }
  return factors;
}

class SidecarAcquisition : public Acquisition
{
public:
  SidecarAcquisition(Path scan, std::size_t frames)
    : m_Scan(std::move(scan))
    , m_Frames(frames)
  {}

  std::vector<double>
  GetDurations() const override
  {
    const Sidecar sidecar(FindSidecars(m_Scan));
    return sidecar.Has("FrameDuration") || sidecar.Has("FrameTimesStart") ? ReadFrameDurations(sidecar, m_Frames)
                                                                          : std::vector<double>();
  }

  std::vector<double>
  GetStarts() const override
  {
    return ReadFrameStarts(RequireSidecar("the frames' times"), m_Frames);
  }

  std::vector<double>
  GetSuvFactors() const override
  {
    const Sidecar       sidecar = RequireSidecar("the unit, body weight, dose and times");
    const std::string   unit = sidecar.GetText("Units");
    const std::string   simple = itksys::SystemTools::LowerCase(unit);
    std::vector<double> factors(m_Frames, 1);
    if (const bool isPlain = simple == "g/ml" || simple == "gml" || simple == "suv";
        isPlain || (simple.contains("suv") && !simple.contains("suvr")))
    {
      const char * field = isPlain ? "SUVType" : "Units";
      RequireBodyWeightSuv(sidecar.Name(field), sidecar.GetText(field));
      return factors;
    }
    const auto becquerels = ParseConcentrationUnit(unit);
    if (!becquerels)
    {
      Fail(sidecar.Name("Units"),
           " is ",
           unit.empty() ? "missing" : unit,
           "; it must be an activity concentration such as Bq/mL, or g/mL if the values are SUV already");
    }
    const Reading weight = FindBodyWeight(m_Scan, sidecar);
    const double  scale = *becquerels * DivideWeightByDose(weight, ReadInjectedDose(sidecar));
    factors = ReadDecayFactors(sidecar, m_Frames);
    std::ranges::transform(factors, factors.begin(), [&](double decay) { return decay * scale; });
    return factors;
  }

private:
  Sidecar
  RequireSidecar(const char * contents) const
  {
    const std::vector<Path> files = FindSidecars(m_Scan);
    if (files.empty())
    {
      Fail("there is no sidecar ",
           NameSidecar(m_Scan).filename().string(),
           " to give ",
           contents,
           "; add it, or name the scan's DICOM folder");
    }
    return Sidecar(files);
  }

  Path        m_Scan;
  std::size_t m_Frames;
};
} // namespace

std::shared_ptr<const Acquisition>
OpenSidecarAcquisition(const Path & scan, std::size_t frames)
{
  return std::make_shared<SidecarAcquisition>(std::filesystem::absolute(scan).lexically_normal(), frames);
}
} // namespace itk::lot
