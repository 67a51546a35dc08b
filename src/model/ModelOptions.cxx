#include "model/Expert.h"
#include "transport/OptionKinds.h"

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
      Fail("the option frames must be ", range, ", not ", text);
    }
    frames = text == "mean" ? FrameRange{ 1, 0 } : parsed;
  };
  return { "frames", "The frames of a dynamic scan to average", range, get, set };
}

Option
MemoryOption(double & gigabytes)
{
  const std::string range = "a size from 10MB, such as 500MB or 8GB; a bare number is in GB";
  const auto        set = [&gigabytes, range](const std::string & text) {
    const std::size_t end = std::min(text.find_first_of("KMGTkmgt "), text.size());
    std::string       unit = text.substr(std::min(text.find_first_not_of(' ', end), text.size()));
    std::transform(unit.begin(), unit.end(), unit.begin(), [](unsigned char letter) { return std::toupper(letter); });
    const std::size_t prefix = unit.empty() ? 2 : std::string("KMGT").find(unit[0]);
    const double      size =
      ParseNumber<double>(text.substr(0, end)).value_or(0) * std::pow(1000, static_cast<double>(prefix) - 2);
    if (!(size >= 0.01 && size <= 1e6) || (unit.size() > 1 && unit.substr(1) != "B" && unit.substr(1) != "IB"))
    {
      Fail("the option memory must be ", range, ", not ", text);
    }
    gigabytes = size;
  };
  return { "memory",
           "The memory to use; what does not fit goes to temporary files",
           range,
           [&gigabytes] { return FormatNumber(gigabytes) + "GB"; },
           set };
}
} // namespace

Option
RuleOption(Rule & rule)
{
  return ChoiceOption(
    "rule", "How images are classified", rule, { "auto", "transport", "tangent", "image", "shared", "kernel" });
}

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

std::vector<Option>
Declare(StorageOptions & options)
{
  std::vector<Option> declared{
    MemoryOption(options.memory),
    TextOption("cache", "A folder that keeps maps, so that a run can resume and others can share them", options.cache)
  };
  for (Option & option : declared)
  {
    option.affectsResult = false;
  }
  return declared;
}

std::vector<Option>
Declare(EmbeddingOptions & options)
{
  return Join(Declare(options.map), Declare(options.storage));
}

std::vector<Option>
Declare(FitOptions & options)
{
  return Join(
    {
      NumberOrWordOption("templates", "Templates for each class", options.templates, 1U, 1000U, "auto"),
      NumberOrWordOption("components", "Components in each tangent plane", options.components, 1U, 1000U, "auto"),
      RuleOption(options.rule),
      NumberOrWordOption(
        "shrinkage", "The rules' ridge, relative to the mean eigenvalue", options.shrinkage, 1e-6, 1e6, "auto"),
      SeedOption(options.seed),
    },
    Join(Declare(options.map), Declare(options.storage)));
}

std::vector<Option>
Declare(ClassifyOptions & options)
{
  return { NumberOption("false-alarm-rate",
                        "The share of ordinary images that may be flagged as atypical",
                        options.falseAlarmRate,
                        1e-6,
                        0.5),
           MemoryOption(options.memory) };
}

std::vector<Option>
Declare(SampleOptions & options)
{
  return { SeedOption(options.seed),
           NumberOption("spread", "A factor on the model's standard deviations", options.spread, 0.0, 10.0) };
}
} // namespace itk::lot
