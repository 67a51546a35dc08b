#include "model/Grain.h"

#include "base/Chunks.h"
#include "base/VectorKernels.h"
#include "grid/Blur.h"
#include "statistics/Gram.h"

#include <cmath>

namespace itk::lot
{
namespace
{
constexpr double MostProbes = 3000;
/** These are standard deviations of a blur, in voxels. */
constexpr double WidestGrain = 1.2;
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

std::vector<float>
MakeNoise(const Shape & shape, double width, Random & random, const Execution & execution)
{
  // One word of the generator serves four voxels, each with the difference of two bytes.
  constexpr std::size_t      perWord = 4;
  std::vector<std::uint64_t> words(CountVoxels(shape) / perWord + 1);
  std::generate(words.begin(), words.end(), [&] { return random.Bits(); });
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
  const Shape strides = Strides(image.grid.size);

  // Probes are spread evenly over the mass, and take the axes in turn.
  const double                      spacing = sum / std::min(MostProbes, sum / typical);
  std::array<std::vector<float>, 2> differences;
  double                            due = spacing / 2;
  std::size_t                       axis = 0;
  for (std::size_t voxel = 0; voxel < image.values.size(); ++voxel)
  {
    for (due -= image.values[voxel]; due < 0; due += spacing)
    {
      axis = (axis + 1) % image.grid.dimension;
      const std::size_t index = voxel / strides[axis] % image.grid.size[axis];
      for (std::size_t lag = 1; lag <= 2 && index >= 2 && index + 2 < image.grid.size[axis]; ++lag)
      {
        differences[lag - 1].push_back(std::abs(std::sqrt(image.values[voxel - lag * strides[axis]]) +
                                                std::sqrt(image.values[voxel + lag * strides[axis]]) -
                                                2 * std::sqrt(image.values[voxel])));
      }
    }
  }
  Grain grain{};
  std::transform(differences.begin(), differences.end(), grain.begin(), [typical = typical](std::vector<float> & all) {
    const auto middle = all.begin() + Count(all) / 2;
    std::nth_element(all.begin(), middle, all.end());
    return all.empty() ? 0 : *middle / std::sqrt(typical);
  });
  return grain;
}

bool
AddGrain(Raster & image, const Grain & wanted, Random & random, const Execution & execution)
{
  const Grain present = MeasureGrain(image);
  Grain       lacking{};
  std::transform(wanted.begin(), wanted.end(), present.begin(), lacking.begin(), [](double want, double have) {
    constexpr double medianOfNormal = 0.6745;
    return (want * want - have * have) / (medianOfNormal * medianOfNormal);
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
