#include "embed/Histogram.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace itk::lot
{
std::vector<float>
FindLogQuantiles(const std::vector<float> & masses)
{
  // A float's leading bits are nearly its logarithm, so they sort the masses into bins under 1% wide.
  constexpr unsigned int droppedBits = 16;
  struct Bin
  {
    double mass;
    double squares;
  };
  std::vector<Bin> bins(std::size_t{ 1 } << (31 - droppedBits));
  double           total = 0;
  for (const float mass : masses)
  {
    if (mass > 0)
    {
      Bin & bin = bins[std::bit_cast<std::uint32_t>(mass) >> droppedBits];
      bin = { bin.mass + mass, bin.squares + static_cast<double>(mass) * mass };
      total += mass;
    }
  }

  std::vector<double> sums(NumberOfQuantiles);
  double              start = 0;
  for (const Bin & bin : bins)
  {
    if (bin.mass > 0)
    {
      const double end = std::min(start + bin.mass / total * NumberOfQuantiles, double{ NumberOfQuantiles });
      for (auto share = static_cast<std::size_t>(start); static_cast<double>(share) < end; ++share)
      {
        const auto from = static_cast<double>(share);
        sums[share] += (std::min(end, from + 1) - std::max(start, from)) * std::log(bin.squares / bin.mass);
      }
      start = end;
    }
  }
  return { sums.begin(), sums.end() };
}
} // namespace itk::lot
