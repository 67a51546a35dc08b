#include "io/pet/FrameWeights.h"

#include "base/Error.h"
#include "io/pet/Clock.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** Scans seldom start on the minute, and frames may have short gaps between them. */
constexpr double LeastCoveredShare = 0.9;

/** Gives one for each frame that is chosen, and zero for the others. */
std::vector<double>
ChooseByNumber(std::size_t frames, const FrameRange & range)
{
  if (frames == 1)
  {
    return { 1 };
  }
  if (range.first == 0 || range.first > frames || range.last > frames)
  {
    Fail("the image has ",
         frames,
         " frames; choose with --frames: one counted from 1, a range such as 1-",
         frames,
         ", a window such as 50-70min, or mean");
  }
  std::vector<double> shares(frames);
  for (std::size_t frame = range.first - 1; frame < (range.last > 0 ? range.last : frames); ++frame)
  {
    shares[frame] = 1;
  }
  return shares;
}

/** Gives the share of each frame that lies in the window. A frame of several bed positions lasts from the first to
 * the last. */
std::vector<double>
ChooseByTime(std::size_t frames, const Acquisition & acquisition, const FrameRange & window)
{
  const std::vector<double>              starts = acquisition.GetStarts();
  const std::vector<double>              durations = acquisition.GetDurations();
  std::vector<std::pair<double, double>> spans(frames, { INFINITY, -INFINITY });
  for (std::size_t index = 0; index < starts.size(); ++index)
  {
    auto & [start, end] = spans[index * frames / starts.size()];
    start = std::min(start, starts[index]);
    end = std::max(end, starts[index] + durations.at(index));
  }
  std::vector<double> shares;
  for (const auto & [start, end] : spans)
  {
    const double overlap = std::min(end, window.to) - std::max(start, window.from);
    shares.push_back(overlap > 0 ? overlap / (end - start) : 0);
  }
  // Gates share their time, so what is covered twice counts once.
  std::ranges::sort(spans);
  double covered = 0;
  double reached = window.from;
  for (const auto & [start, end] : spans)
  {
    covered += std::max(0.0, std::min(end, window.to) - std::max(start, reached));
    reached = std::max(reached, end);
  }
  if (covered < LeastCoveredShare * (window.to - window.from))
  {
    Fail("the scan runs from ",
         DescribeSeconds(spans.front().first),
         " to ",
         DescribeSeconds(spans.back().second),
         " after the injection, and covers only ",
         DescribeSeconds(covered),
         " of the window from ",
         DescribeSeconds(window.from),
         " to ",
         DescribeSeconds(window.to),
         "; choose another window, or leave the scan out");
  }
  return shares;
}

/** Makes the weights of each slice add up to one. With no durations, the frames last equally long. */
std::vector<double>
ShareOut(const std::vector<double> & shares, const std::vector<double> & durations, std::size_t slices)
{
  std::vector<double> weights(shares.size() * slices);
  std::vector<double> sums(slices);
  for (std::size_t index = 0; index < weights.size(); ++index)
  {
    weights[index] =
      shares[index / slices] * (durations.empty() ? 1 : durations[index * durations.size() / weights.size()]);
    sums[index % slices] += weights[index];
  }
  if (std::count(sums.begin(), sums.end(), 0) > 0)
  {
    Fail("the chosen frames have no duration; choose others with --frames");
  }
  for (std::size_t index = 0; index < weights.size(); ++index)
  {
    weights[index] /= sums[index % slices];
  }
  return weights;
}
} // namespace

std::vector<double>
WeighFrames(std::size_t frames, std::size_t slices, const Acquisition * acquisition, const ReadOptions & options)
{
  if (acquisition == nullptr)
  {
    RequireNoAcquisition(options);
    return ShareOut(ChooseByNumber(frames, options.frames), {}, slices);
  }
  const std::vector<double> shares = options.frames.IsWindow()
                                       ? Concerning(Text("for a window of time in --frames"),
                                                    [&] { return ChooseByTime(frames, *acquisition, options.frames); })
                                       : ChooseByNumber(frames, options.frames);
  const bool needsDurations = options.frameWeights == FrameWeights::Duration &&
                              std::count_if(shares.begin(), shares.end(), [](double share) { return share > 0; }) > 1;
  const std::vector<double> durations =
    needsDurations ? Concerning(Text("without --frame-weights equal"), [&] { return acquisition->GetDurations(); })
                   : std::vector<double>();
  std::vector<double> weights = ShareOut(shares, durations, slices);
  if (options.suv)
  {
    const std::vector<double> factors = Concerning(Text("for --suv"), [&] { return acquisition->GetSuvFactors(); });
    for (std::size_t index = 0; index < weights.size(); ++index)
    {
      weights[index] *= factors[index * factors.size() / weights.size()];
    }
  }
  return weights;
}

void
RequireNoAcquisition(const ReadOptions & options)
{
  if (options.suv || options.frames.IsWindow())
  {
    Fail("an image in memory has no ",
         options.suv ? "body weight, dose or times, which --suv" : "times, which a window of time in --frames",
         " needs; give the path of its DICOM folder, or of a file with a BIDS sidecar");
  }
}
} // namespace itk::lot
