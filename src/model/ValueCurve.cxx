#include "model/ValueCurve.h"

#include "base/Chunks.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace itk::lot
{
namespace
{
/** The knots lie 5% of the mass apart in the middle, and ever closer towards the peak and the faint end. */
double
FindShareAtKnot(EigenIndex knot)
{
  constexpr double middleKnot = 25.5;
  return 1 / (1 + std::exp(-2 * std::sinh((static_cast<double>(knot) - middleKnot) / 10)));
}

/** A float's leading bits are nearly its logarithm, so they sort values into bins under 1% wide. The first bin holds
 * the peak, and the last all that is too faint to matter. */
class ValueBins
{
public:
  explicit ValueBins(const std::vector<float> & values)
    : m_Top(std::bit_cast<std::uint32_t>(Eigen::ArrayXf::Map(values.data(), Count(values)).maxCoeff()) >> DroppedBits)
    , m_Last(std::min(m_Top, Octaves << (MantissaBits - DroppedBits)))
  {}

  std::size_t
  GetCount() const
  {
    return m_Last + 1;
  }

  std::size_t
  Find(float value) const
  {
    return std::min(m_Top - (std::bit_cast<std::uint32_t>(value) >> DroppedBits), m_Last);
  }

  /** This runs from 0 at the bottom of a value's bin to 1 at its top. */
  static float
  FindHeight(float value)
  {
    return static_cast<float>(std::bit_cast<std::uint32_t>(value) % (1U << DroppedBits)) / (1U << DroppedBits);
  }

private:
  static constexpr std::uint32_t MantissaBits = 23;
  static constexpr std::uint32_t DroppedBits = 16;
  static constexpr std::uint32_t Octaves = 24;

  std::uint32_t m_Top;
  std::uint32_t m_Last;
};

/** A curve in plain numbers, from a count of zero. A blend of curves may be out of order, so it is sorted. */
struct Polyline
{
  explicit Polyline(const ValueCurve & curve)
    : values(ToStd(curve.logValues.array().exp()))
    , counts(ToStd(curve.logCounts.array().exp()))
  {
    std::ranges::sort(values, std::greater());
    std::ranges::sort(counts);
    values.insert(values.begin(), values[0]);
    counts.insert(counts.begin(), 0);
  }

  /** The search starts at the knot, and leaves it where it ended. */
  float
  Follow(double count, std::size_t & knot) const
  {
    while (knot < counts.size() && counts[knot] < count)
    {
      ++knot;
    }
    if (knot == counts.size())
    {
      return 0;
    }
    const double share = (count - counts[knot - 1]) / (counts[knot] - counts[knot - 1]);
    return static_cast<float>(values[knot - 1] + share * (values[knot] - values[knot - 1]));
  }

  std::vector<double> values;
  std::vector<double> counts;
};
} // namespace

double
ValueCurve::Sum() const
{
  const Polyline line(*this);
  double         sum = 0;
  for (std::size_t knot = 1; knot < line.counts.size(); ++knot)
  {
    sum += (line.counts[knot] - line.counts[knot - 1]) * (line.values[knot] + line.values[knot - 1]) / 2;
  }
  return sum;
}

ValueCurve
MeasureValues(const std::vector<float> & values)
{
  const ValueBins     bins(values);
  std::vector<double> sums(bins.GetCount());
  std::vector<double> counts(sums.size());
  for (const float value : values)
  {
    const std::size_t bin = bins.Find(value);
    sums[bin] += value;
    ++counts[bin];
  }
  const double total = std::accumulate(sums.begin(), sums.end() - 1, 0.0);

  ValueCurve  curve{ VectorXd(ValueCurve::Knots), VectorXd(ValueCurve::Knots) };
  std::size_t bin = 0;
  double      passedSum = 0;
  double      passedCount = 0;
  for (EigenIndex knot = 0; knot < ValueCurve::Knots; ++knot)
  {
    const double reached = total * FindShareAtKnot(knot);
    for (; passedSum + sums[bin] < reached; ++bin)
    {
      passedSum += sums[bin];
      passedCount += counts[bin];
    }
    const double value = sums[bin] / counts[bin];
    curve.logValues(knot) = std::log(value);
    curve.logCounts(knot) = std::log(passedCount + (reached - passedSum) / value);
  }
  return curve;
}

void
MatchValues(std::vector<float> & values, const ValueCurve & curve, const Execution & execution)
{
  const ValueBins            bins(values);
  std::vector<std::uint32_t> counts(bins.GetCount());
  for (const float value : values)
  {
    // Counting the zeros of a sparse image would make each step wait for the last.
    if (value > 0)
    {
      ++counts[bins.Find(value)];
    }
  }

  // A bin's values run from that of its first rank to that of its last.
  const Polyline                    line(curve);
  std::vector<std::array<float, 2>> ends(counts.size());
  std::size_t                       knot = 1;
  double                            passed = 0;
  for (std::size_t bin = 0; bin + 1 < counts.size(); passed += counts[bin++])
  {
    if (counts[bin] > 0)
    {
      ends[bin] = { line.Follow(passed + 0.5, knot), line.Follow(passed + counts[bin] - 0.5, knot) };
    }
  }
  ForEachChunk(values.size(), execution, [&](std::size_t first, std::size_t count) {
    std::transform(&values[first], &values[first] + count, &values[first], [&](float value) {
      const auto [high, low] = ends[bins.Find(value)];
      return low + (high - low) * ValueBins::FindHeight(value);
    });
  });
}
} // namespace itk::lot
