#include "model/Grain.h"

#include "base/Chunks.h"
#include "base/VectorKernels.h"
#include "grid/Blur.h"
#include "statistics/Gram.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace itk::lot
{
namespace
{
constexpr double MostProbes = 200;
/** Structure makes only some patches rough, and noise makes all so. The grain is that of this quantile of them. */
constexpr double QuietShare = 0.15;
/** For white noise, that is this share of the standard deviation of a second difference. */
constexpr double QuietOfDeviation = 0.67;
/** These are standard deviations of a blur, in voxels. What is smoother cannot be told from anatomy. */
constexpr double WidestGrain = 0.75;
constexpr double WidthStep = 0.1;

struct ValueSummary
{
  double sum;
  /** This is the mean value, weighted by itself. */
  double typical;
};

ValueSummary
Summarise(const std::vector<float> & values)
{
  const double sum = SumOverChunks(values.size(), {}, [&](std::size_t first, std::size_t count) {
    return Eigen::ArrayXf::Map(&values[first], static_cast<EigenIndex>(count)).sum();
  });
  return { sum, Dot(values.data(), values.data(), values.size()) / sum };
}

/** The variance of the second difference of unit noise that has been blurred by this width. */
double
FindRoughness(double width, int lag)
{
  const std::vector<double> taps = MakeGaussianTaps(width);
  const auto                reach = static_cast<int>(taps.size()) - 1;
  const auto                correlate = [&](int shift) {
    double sum = 0;
    for (int step = -reach; step + shift <= reach; ++step)
    {
      sum += taps[std::abs(step)] * taps[std::abs(step + shift)];
    }
    return sum;
  };
  return 6 + (2 * correlate(2 * lag) - 8 * correlate(lag)) / correlate(0);
}

/** The mean size of the second differences along an axis, in a patch about a voxel. Edges of the support are left out,
 * and a patch that lies mostly beyond it gives nothing. */
std::optional<Grain>
MeasurePatch(const Raster & image, const Shape & centre, std::size_t along)
{
  constexpr int     side = 5;
  constexpr int     length = side + 4;
  const std::size_t across = (along + 1) % image.grid.dimension;
  const auto        roots = Eigen::Array<float, length, side>::NullaryExpr([&](EigenIndex step, EigenIndex line) {
                       Shape index = centre;
                       index[along] += step - length / 2;
                       index[across] += line - side / 2;
                       const bool isInside =
                         index[along] < image.grid.size[along] && index[across] < image.grid.size[across];
                       return isInside ? std::sqrt(image.values[ToOffset(image.grid.size, index)]) : 0;
                            }).eval();
  const auto        middle = roots.middleRows<side>(2);
  Grain             grain{};
  for (const int lag : { 1, 2 })
  {
    const auto before = roots.middleRows<side>(2 - lag);
    const auto after = roots.middleRows<side>(2 + lag);
    const auto counts = (before.min(middle).min(after) > 0).eval();
    if (2 * counts.count() < counts.size())
    {
      return std::nullopt;
    }
    grain[lag - 1] = counts.select((before + after - 2 * middle).abs(), 0).sum() / static_cast<double>(counts.count());
  }
  return grain;
}

std::vector<float>
MakeNoise(const Shape & shape, double width, Random & random, const Execution & execution)
{
  // One word of the generator serves four voxels, each with the difference of two bytes.
  constexpr std::size_t      perWord = 4;
  std::vector<std::uint64_t> words(CountVoxels(shape) / perWord + 1);
  std::ranges::generate(words, [&] { return random.Bits(); });
  const auto *       bytes = reinterpret_cast<const unsigned char *>(words.data());
  std::vector<float> white(CountVoxels(shape));
  std::transform(bytes, bytes + white.size(), bytes + white.size(), white.begin(), std::minus<float>());
  std::vector<float> noise;
  Blur(shape, { width, width, width }).Apply(white.data(), noise, execution);
  return noise;
}
} // namespace

Grain
MeasureGrain(const Raster & image)
{
  const auto [sum, typical] = Summarise(image.values);
  // Probes are spread evenly over the mass, and take the axes in turn.
  const double                       spacing = sum / std::min(MostProbes, sum / typical / 4);
  std::array<std::vector<double>, 2> patches;
  double                             due = spacing / 2;
  std::size_t                        probes = 0;
  for (std::size_t voxel = 0; voxel < image.values.size(); ++voxel)
  {
    for (due -= image.values[voxel]; due < 0; due += spacing)
    {
      if (const auto patch = MeasurePatch(image, ToIndex(image.grid.size, voxel), probes++ % image.grid.dimension))
      {
        patches[0].push_back((*patch)[0]);
        patches[1].push_back((*patch)[1]);
      }
    }
  }
  Grain grain{};
  std::ranges::transform(patches, grain.begin(), [&](const std::vector<double> & all) {
    return all.empty() ? 0 : Quantile(all, QuietShare) / QuietOfDeviation / std::sqrt(typical);
  });
  return grain;
}

bool
AddGrain(Raster & image, const Grain & wanted, Random & random, const Execution & execution)
{
  const Grain present = MeasureGrain(image);
  Grain       lacking{};
  std::transform(wanted.begin(), wanted.end(), present.begin(), lacking.begin(), [](double want, double have) {
    return want * want - have * have;
  });
  if (!(lacking[0] > 0))
  {
    return false;
  }
  // The wider the noise, the more it adds over two voxels than over one.
  double width = 0;
  while (width < WidestGrain && FindRoughness(width, 2) * lacking[0] < FindRoughness(width, 1) * lacking[1])
  {
    width += WidthStep;
  }
  const std::vector<float> noise = MakeNoise(image.grid.size, width, random, execution);
  const double             square = Dot(noise.data(), noise.data(), noise.size()) / static_cast<double>(noise.size());
  const auto               scale =
    static_cast<float>(std::sqrt(Summarise(image.values).typical * lacking[0] / FindRoughness(width, 1) / square));
  ForEachChunk(noise.size(), execution, [&](std::size_t first, std::size_t count) {
    auto values = Eigen::ArrayXf::Map(&image.values[first], static_cast<EigenIndex>(count));
    // Noise never passes the value itself, so that what is empty stays so.
    values =
      (values.sqrt() + (scale * Eigen::ArrayXf::Map(&noise[first], values.size())).min(values.sqrt())).max(0).square();
  });
  return true;
}
} // namespace itk::lot
