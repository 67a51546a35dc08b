#include "base/OptionKinds.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace itk::lot
{
namespace
{
/** Takes a text such as 50-70min or 30s-2min. The window is empty if the text is not one. */
FrameRange
ParseWindow(std::string text)
{
  static const std::map<std::string, double> secondsIn{ { "s", 1 }, { "min", 60 }, { "h", 3600 } };
  std::erase(text, ' ');
  const auto findUnit = [](const std::string & time) { return time.substr(time.find_last_of("0123456789.") + 1); };
  const auto toSeconds = [&](const std::string & time) -> double {
    const std::string own = findUnit(time);
    const auto        unit = secondsIn.find(own.empty() ? findUnit(text) : own);
    const double      number = ParseNumber<double>(time.substr(0, time.size() - own.size())).value_or(NAN);
    // Whole milliseconds read back as they were.
    return unit == secondsIn.end() ? NAN : std::round(1000 * number * unit->second) / 1000;
  };
  const std::size_t dash = text.find('-');
  const FrameRange  window{ 0, 0, toSeconds(text.substr(0, dash)), toSeconds(text.substr(dash + 1)) };
  return window.IsWindow() && std::isfinite(window.to) ? window : FrameRange();
}

std::string
DescribeFrames(const FrameRange & frames)
{
  if (frames.from != 0 || frames.to != 0)
  {
    const double unit = std::fmod(frames.from, 60) == 0 && std::fmod(frames.to, 60) == 0 ? 60 : 1;
    return FormatNumber(frames.from / unit) + '-' + FormatNumber(frames.to / unit) + (unit == 1 ? "s" : "min");
  }
  if (frames.first == 0 || frames.last == 0)
  {
    return frames.first == 0 ? "none" : "mean";
  }
  return frames.first == frames.last ? Text(frames.first) : Text(frames.first, '-', frames.last);
}

Option
FramesOption(FrameRange & frames)
{
  const std::string range =
    "none, mean, a frame counted from 1, a range such as 3-6, or a time after the injection such as 50-70min";
  const auto set = [&frames, range](const std::string & text) {
    const std::size_t dash = text.find('-');
    const FrameRange  window = ParseWindow(text);
    const FrameRange  parsed{ ParseNumber<unsigned int>(text.substr(0, dash)).value_or(0),
                              ParseNumber<unsigned int>(text.substr(dash + 1)).value_or(0),
                              window.from,
                              window.to };
    if (text != "none" && text != "mean" && !window.IsWindow() && (parsed.first == 0 || parsed.last < parsed.first))
    {
      Fail("--frames must be ", range, ", not ", text);
    }
    frames = text == "mean" ? FrameRange{ 1, 0 } : parsed;
  };
  return {
    "frames", "The frames of a dynamic scan to average", range, [&frames] { return DescribeFrames(frames); }, set
  };
}
} // namespace

std::vector<Option>
Declare(ReadOptions & options)
{
  return {
    FramesOption(options.frames),
    NumberOrWordOption("channel", "The channel of a colour or vector image", options.channel, 1U, 1000U, "none"),
    ChoiceOption("frame-weights", "How frames count in their mean", options.frameWeights, { "duration", "equal" }),
    FlagOption("suv", "Convert to SUV by body weight, from DICOM or a BIDS sidecar, and use totals", options.suv)
  };
}

std::vector<Option>
Declare(PreparationOptions & options)
{
  return Join(
    {
      ChoiceOption("align",
                   "How scans are brought into one space",
                   options.align,
                   { "none", "centre", "moments", "rigid", "affine" }),
      ChoiceOption(
        "coverage", "Analyse where all scans have data, or everywhere", options.coverage, { "common", "all" }),
      NumberOrWordOption(
        "spacing", "The side of the working voxels, in physical units", options.spacing, 1e-6, 1e6, "own"),
      NumberOption("smooth",
                   "The FWHM of a Gaussian to smooth with; given an fwhm column, the resolution to reach",
                   options.smooth,
                   0.0,
                   1e3),
      FlagOption("use-total", "Make each scan's total a feature, for images in calibrated units", options.useTotal),
    },
    Declare(options.read));
}
} // namespace itk::lot
