#include "base/OptionKinds.h"

namespace itk::lot
{
namespace
{
Option
FramesOption(FrameRange & frames)
{
  const std::string range = "none, mean, a frame counted from 1, or a range such as 3-6";
  const auto        get = [&frames]() -> std::string {
    if (frames.first == 0 || frames.last == 0)
    {
      return frames.first == 0 ? "none" : "mean";
    }
    return frames.first == frames.last ? Text(frames.first) : Text(frames.first, '-', frames.last);
  };
  const auto set = [&frames, range](const std::string & text) {
    const std::size_t dash = text.find('-');
    const FrameRange  parsed{ ParseNumber<unsigned int>(text.substr(0, dash)).value_or(0),
                             ParseNumber<unsigned int>(text.substr(dash + 1)).value_or(0) };
    if (text != "none" && text != "mean" && (parsed.first == 0 || parsed.last < parsed.first))
    {
      Fail("--frames must be ", range, ", not ", text);
    }
    frames = text == "mean" ? FrameRange{ 1, 0 } : parsed;
  };
  return { "frames", "The frames of a dynamic scan to average", range, get, set };
}
} // namespace

std::vector<Option>
Declare(ReadOptions & options)
{
  return { FramesOption(options.frames),
           NumberOrWordOption(
             "channel", "The channel of a colour or vector image", options.channel, 1U, 1000U, "none") };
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
