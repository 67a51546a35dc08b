#include "prepare/Mask.h"

#include "base/Error.h"
#include "prepare/FieldOfView.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::lot
{
namespace
{
/** A file's scale factor leaves a whole number this far off. */
constexpr float Rounding = 1e-3F;
/** Reslicing a mask of ones by splines or sinc functions overshoots by less than this. */
constexpr float LargestWeight = 1.5F;

/** The value that a resliced mask had inside, such as 255. Throws if the image has no such plateau. */
float
FindPlateau(std::vector<float> values)
{
  std::erase(values, 0.0F);
  std::ranges::sort(values);
  std::vector<double> sums(values.begin(), values.end());
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  const float  plateau = values[std::ranges::lower_bound(sums, sums.back() / 2) - sums.begin()];
  const double onPlateau = std::accumulate(values.begin(), values.end(), 0.0, [plateau](double sum, float value) {
    return std::abs(value / plateau - 1) < 0.1F ? sum + value : sum;
  });
  if (onPlateau < sums.back() / 2)
  {
    Fail("its values are neither whole numbers nor weights from 0 to 1, since they reach ",
         values.back(),
         "; threshold it, or scale it to 1");
  }
  return plateau;
}

void
ToWeights(std::vector<float> & values)
{
  std::ranges::replace_if(values, [](float value) { return !(value > 0); }, 0.0F);
  const float largest = *std::ranges::max_element(values);
  const bool  isWhole = largest > 0.5F && std::ranges::none_of(values, [](float value) {
                         return std::abs(value - std::round(value)) > Rounding;
                        });
  const float full = isWhole || largest <= LargestWeight ? 1 : FindPlateau(values);
  for (float & value : values)
  {
    value = std::min(1.0F, isWhole ? std::round(value) : value / full);
  }
}
} // namespace

std::vector<float>
RegridMask(Raster mask, const Grid & grid, const Execution & execution)
{
  if (mask.grid.dimension != grid.dimension)
  {
    Fail("it is ", mask.grid.dimension, "D, but the images are ", grid.dimension, "D");
  }
  ToWeights(mask.values);
  std::vector<float> shares = RegridShares(std::move(mask.values), mask.grid, grid, {}, execution);
  if (*std::ranges::max_element(shares) < 1e-3F)
  {
    Fail("it is empty, or lies outside the image; is it in the same space?");
  }
  return shares;
}
} // namespace itk::lot
