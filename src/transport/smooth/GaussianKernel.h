#ifndef lot_transport_smooth_GaussianKernel_h
#define lot_transport_smooth_GaussianKernel_h

#include "base/Buffer.h"

#include <array>
#include <vector>

namespace itk::lot
{
/** The tables behind the sum out(i) = sum_j in(j) k(i - j) along one axis, where k(d) = 2^(-rate d^2).
 *
 * Outputs are taken in blocks. With i = r + a about the block's centre r, and j = s + b about its inputs' centre s,
 *
 *   k(i - j) = k(r - j) * 2^(2 rate a b) * k(i - s) / k(r - s).
 *
 * So a block scales each input once, and the rest is a product with one small matrix of tilts 2^(2 rate a b). */
struct GaussianKernel
{
  /** Terms this many binary digits below the largest of their sum may be left out. */
  static constexpr int SignificantBits = 20;
  /** Tilts lie within 2^(+-TiltBits), and are stored times 2^TiltScale. Inputs are scaled so that the largest is near
   * 2^InputScale. Together these use up the exponent range of a float: no significant term overflows or underflows. */
  static constexpr int TiltBits = 84;
  static constexpr int TiltScale = -40;
  static constexpr int InputScale = 66;

  struct Block
  {
    /** The largest |b| that this size of block can take. */
    int reach{};
    /** At (b + reach) * outputs + (i - first output). */
    std::vector<float> tilts;
  };

  /** For lines whose voxels and offset come to at most `longestLine`. */
  GaussianKernel(double decayRate, std::size_t longestLine);

  double      rate;
  std::size_t length;
  /** k at every half step: k(d) is at index centre + 2 d. */
  int                       centre;
  std::vector<float>        mantissa;
  std::vector<std::int32_t> exponent;
  /** For blocks of 1, 2, 4 and 8 outputs. */
  std::array<Block, 4> blocks;
};

/** Where parallel lines lie in an array. One of the two steps is 1. */
struct Lines
{
  WideSpan    data;
  std::size_t length;
  std::size_t stepAlong;
  std::size_t stepAcross;
};

/** The Gaussian sum along each of `count` lines. Output i lies at input i + offset, and may overwrite it. It visits
 * only the terms that matter, in O(n log n) for a line of n voxels whatever the values. */
void
SumAlongLines(const GaussianKernel & kernel,
              const Lines &          input,
              const Lines &          output,
              std::size_t            count,
              int                    offset = 0);
} // namespace itk::lot

#endif
