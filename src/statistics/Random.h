#ifndef lot_statistics_Random_h
#define lot_statistics_Random_h

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

namespace itk::lot
{
/** The random numbers of one item of work, so that neither threads nor order matter. The standard fixes its engines'
 * output but not its distributions', hence these. */
class Random
{
public:
  Random(std::uint32_t seed, std::uint64_t item)
    : m_Engine(Mix(seed, item))
  {}

  std::uint64_t
  Bits()
  {
    return m_Engine();
  }

  /** In [0, 1). */
  double
  Uniform()
  {
    return static_cast<double>(m_Engine() >> 11U) * 0x1p-53;
  }

  double
  Normal()
  {
    const double radius = std::sqrt(-2 * std::log(1 - Uniform()));
    return radius * std::cos(2 * std::numbers::pi * Uniform());
  }

  std::size_t
  Below(std::size_t count)
  {
    return static_cast<std::size_t>(Uniform() * static_cast<double>(count));
  }

  /** An index, with probability in proportion to its weight. Some weight must be positive. */
  std::size_t
  Choose(const std::vector<double> & weights)
  {
    double      total = 0;
    std::size_t chosen = 0;
    for (std::size_t index = 0; index < weights.size(); ++index)
    {
      total += weights[index];
      chosen = Uniform() * total < weights[index] ? index : chosen;
    }
    return chosen;
  }

  template <typename T>
  void
  Shuffle(std::vector<T> & values)
  {
    for (std::size_t count = values.size(); count > 1; --count)
    {
      std::swap(values[count - 1], values[Below(count)]);
    }
  }

private:
  static std::uint64_t
  Mix(std::uint32_t seed, std::uint64_t item)
  {
    std::seed_seq sequence{ seed, static_cast<std::uint32_t>(item), static_cast<std::uint32_t>(item >> 32U) };
    std::vector<std::uint32_t> words(2);
    sequence.generate(words.begin(), words.end());
    return std::uint64_t{ words[0] } << 32U | words[1];
  }

  std::mt19937_64 m_Engine;
};
} // namespace itk::lot

#endif
