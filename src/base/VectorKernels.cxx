#include "base/VectorKernels.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/VectorKernels.cxx"
#include <hwy/foreach_target.h>

#include "base/Wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace itk::lot::HWY_NAMESPACE
{
/** The sum of the arrays' elementwise product. Short runs are summed in single precision, and their sums in double. */
template <typename... TArrays>
HWY_INLINE double
SumProducts(std::size_t count, const float * first, const TArrays *... others)
{
  constexpr std::size_t run = 1024;
  const std::size_t     lanes = hn::Lanes(df);
  double                total = 0;
  std::size_t           at = 0;
  while (at + 2 * lanes <= count)
  {
    Floats even = hn::Zero(df);
    Floats odd = hn::Zero(df);
    for (const std::size_t end = std::min(count, at + run); at + 2 * lanes <= end; at += 2 * lanes)
    {
      even = hn::Add(even, (hn::LoadU(df, first + at) * ... * hn::LoadU(df, others + at)));
      odd = hn::Add(odd, (hn::LoadU(df, first + at + lanes) * ... * hn::LoadU(df, others + at + lanes)));
    }
    total += SumLanes(hn::Add(even, odd));
  }
  for (; at < count; ++at)
  {
    total += (first[at] * ... * others[at]);
  }
  return total;
}

double
Dot(const float * first, const float * second, std::size_t count)
{
  return SumProducts(count, first, second);
}

double
WeightedDot(const float * weights, const float * first, const float * second, std::size_t count)
{
  return SumProducts(count, weights, first, second);
}

void
AddScaled(float * sum, float factor, const float * term, std::size_t count)
{
  std::size_t at = 0;
  for (; at + hn::Lanes(df) <= count; at += hn::Lanes(df))
  {
    hn::StoreU(hn::MulAdd(hn::Set(df, factor), hn::LoadU(df, term + at), hn::LoadU(df, sum + at)), df, sum + at);
  }
  for (; at < count; ++at)
  {
    sum[at] += factor * term[at];
  }
}

void
AddInflow(float * HWY_RESTRICT sum, const float * links, const float * values, std::size_t stride, std::size_t count)
{
  const float * linksBelow = links - stride;
  const float * below = values - stride;
  for (std::size_t at = 0; at < count; ++at)
  {
    sum[at] += links[at] * (values[at + stride] - values[at]) + linksBelow[at] * (below[at] - values[at]);
  }
}

/** One tile of the product, held in registers. */
template <std::size_t VRows, std::size_t VVectors, typename TTag>
HWY_INLINE void
MultiplyTile(TTag                    tag,
             MatrixView<const float> left,
             MatrixView<const float> right,
             MatrixView<float>       product,
             std::size_t             depth)
{
  std::array<hn::Vec<TTag>, VRows * VVectors> sums;
  sums.fill(hn::Zero(tag));
  for (std::size_t k = 0; k < depth; ++k)
  {
    for (std::size_t row = 0; row < VRows; ++row)
    {
      const auto factor = hn::Set(tag, *left.From(row, k).data);
      for (std::size_t vector = 0; vector < VVectors; ++vector)
      {
        auto & sum = sums[row * VVectors + vector];
        sum = hn::MulAdd(factor, hn::LoadU(tag, right.From(k, vector * hn::Lanes(tag)).data), sum);
      }
    }
  }
  for (std::size_t index = 0; index < sums.size(); ++index)
  {
    hn::StoreU(sums[index], tag, product.From(index / VVectors, index % VVectors * hn::Lanes(tag)).data);
  }
}

/** Covers the product with tiles. The last ones overlap their neighbours, and rewrite the same values. */
template <std::size_t VRows, std::size_t VVectors, typename TTag>
bool
TryTiles(TTag                               tag,
         MatrixView<const float>            left,
         MatrixView<const float>            right,
         MatrixView<float>                  product,
         const std::array<std::size_t, 3> & sizes)
{
  const auto [rows, depth, columns] = sizes;
  const std::size_t width = VVectors * hn::Lanes(tag);
  if (rows < VRows || columns < width)
  {
    return false;
  }
  for (std::size_t nextColumn = 0; nextColumn < columns; nextColumn += width)
  {
    const std::size_t column = std::min(nextColumn, columns - width);
    for (std::size_t nextRow = 0; nextRow < rows; nextRow += VRows)
    {
      const std::size_t row = std::min(nextRow, rows - VRows);
      MultiplyTile<VRows, VVectors>(tag, left.From(row, 0), right.From(0, column), product.From(row, column), depth);
    }
  }
  return true;
}

void
MultiplyMatrices(MatrixView<const float> left,
                 MatrixView<const float> right,
                 MatrixView<float>       product,
                 std::size_t             rows,
                 std::size_t             depth,
                 std::size_t             columns)
{
  const std::array              sizes{ rows, depth, columns };
  const hn::CappedTag<float, 4> narrow;
  const hn::CappedTag<float, 1> single;
  // The largest tile that fits.
  static_cast<void>(
    TryTiles<6, 2>(df, left, right, product, sizes) || TryTiles<1, 4>(df, left, right, product, sizes) ||
    TryTiles<4, 1>(df, left, right, product, sizes) || TryTiles<4, 1>(narrow, left, right, product, sizes) ||
    TryTiles<1, 1>(narrow, left, right, product, sizes) || TryTiles<1, 1>(single, left, right, product, sizes));
}
} // namespace itk::lot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace itk::lot
{
HWY_EXPORT(Dot);
HWY_EXPORT(WeightedDot);
HWY_EXPORT(AddScaled);
HWY_EXPORT(AddInflow);
HWY_EXPORT(MultiplyMatrices);

double
Dot(const float * first, const float * second, std::size_t count)
{
  return HWY_DYNAMIC_DISPATCH(Dot)(first, second, count);
}

double
WeightedDot(const float * weights, const float * first, const float * second, std::size_t count)
{
  return HWY_DYNAMIC_DISPATCH(WeightedDot)(weights, first, second, count);
}

void
AddScaled(float * sum, float factor, const float * term, std::size_t count)
{
  HWY_DYNAMIC_DISPATCH(AddScaled)(sum, factor, term, count);
}

void
AddInflow(float * sum, const float * links, const float * values, std::size_t stride, std::size_t count)
{
  HWY_DYNAMIC_DISPATCH(AddInflow)(sum, links, values, stride, count);
}

void
MultiplyMatrices(MatrixView<const float> left,
                 MatrixView<const float> right,
                 MatrixView<float>       product,
                 std::size_t             rows,
                 std::size_t             depth,
                 std::size_t             columns)
{
  HWY_DYNAMIC_DISPATCH(MultiplyMatrices)(left, right, product, rows, depth, columns);
}
} // namespace itk::lot
#endif
