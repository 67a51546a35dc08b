// Copies neighbouring lines of an image into the lanes of consecutive vectors, and back.
#if defined(lot_transport_smooth_Bundle_inl_h) == defined(HWY_TARGET_TOGGLE)
#  ifdef lot_transport_smooth_Bundle_inl_h
#    undef lot_transport_smooth_Bundle_inl_h
#  else
#    define lot_transport_smooth_Bundle_inl_h
#  endif

#  include "transport/smooth/GaussianKernel.h"
#  include "base/Wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace itk::lot::HWY_NAMESPACE
{
/** to[column * toStride + row] = from[row * fromStride + column]. */
template <typename T>
void
Transpose(const T * from, std::size_t fromStride, T * to, std::size_t toStride, std::size_t rows, std::size_t columns)
{
#  if HWY_TARGET != HWY_SCALAR
  if (rows >= 4 && columns >= 4)
  {
    const hn::FixedTag<T, 4> quad;
    for (std::size_t nextRow = 0; nextRow < rows; nextRow += 4)
    {
      for (std::size_t nextColumn = 0; nextColumn < columns; nextColumn += 4)
      {
        // The last tile overlaps the one before it.
        const std::size_t row = std::min(nextRow, rows - 4);
        const std::size_t column = std::min(nextColumn, columns - 4);
        const T *         source = from + row * fromStride + column;
        T *               destination = to + column * toStride + row;
        const auto        row0 = hn::LoadU(quad, source);
        const auto        row1 = hn::LoadU(quad, source + fromStride);
        const auto        row2 = hn::LoadU(quad, source + 2 * fromStride);
        const auto        row3 = hn::LoadU(quad, source + 3 * fromStride);
        const auto        lowEven = hn::InterleaveLower(quad, row0, row2);
        const auto        lowOdd = hn::InterleaveLower(quad, row1, row3);
        const auto        highEven = hn::InterleaveUpper(quad, row0, row2);
        const auto        highOdd = hn::InterleaveUpper(quad, row1, row3);
        hn::StoreU(hn::InterleaveLower(quad, lowEven, lowOdd), quad, destination);
        hn::StoreU(hn::InterleaveUpper(quad, lowEven, lowOdd), quad, destination + toStride);
        hn::StoreU(hn::InterleaveLower(quad, highEven, highOdd), quad, destination + 2 * toStride);
        hn::StoreU(hn::InterleaveUpper(quad, highEven, highOdd), quad, destination + 3 * toStride);
      }
    }
    return;
  }
#  endif
  for (std::size_t row = 0; row < rows; ++row)
  {
    for (std::size_t column = 0; column < columns; ++column)
    {
      to[column * toStride + row] = from[row * fromStride + column];
    }
  }
}

/** Copies rows of at most one vector. */
template <typename T>
void
CopyRows(const T * from, std::size_t fromStride, T * to, std::size_t toStride, std::size_t rows, std::size_t columns)
{
  const hn::Rebind<T, FloatTag> tag;
  for (std::size_t row = 0; row < rows; ++row, from += fromStride, to += toStride)
  {
    if (columns == hn::Lanes(tag))
    {
      hn::StoreU(hn::LoadU(tag, from), tag, to);
    }
    else
    {
      hn::SafeCopyN(columns, tag, from, to);
    }
  }
}

/** Lanes beyond `count` are filled with zero. */
inline void
Pack(const Lines & lines, std::size_t first, std::size_t count, WideSpan packed)
{
  const std::size_t lanes = hn::Lanes(df);
  if (count < lanes)
  {
    std::fill_n(packed.mantissa, lines.length * lanes, 1.0F);
    std::fill_n(packed.exponent, lines.length * lanes, ZeroExponent);
  }
  const WideSpan from = lines.data + first * lines.stepAcross;
  if (lines.stepAcross == 1)
  {
    CopyRows(from.mantissa, lines.stepAlong, packed.mantissa, lanes, lines.length, count);
    CopyRows(from.exponent, lines.stepAlong, packed.exponent, lanes, lines.length, count);
  }
  else
  {
    Transpose(from.mantissa, lines.stepAcross, packed.mantissa, lanes, count, lines.length);
    Transpose(from.exponent, lines.stepAcross, packed.exponent, lanes, count, lines.length);
  }
}

inline void
Unpack(WideSpan packed, const Lines & lines, std::size_t first, std::size_t count)
{
  const std::size_t lanes = hn::Lanes(df);
  const WideSpan    to = lines.data + first * lines.stepAcross;
  if (lines.stepAcross == 1)
  {
    CopyRows(packed.mantissa, lanes, to.mantissa, lines.stepAlong, lines.length, count);
    CopyRows(packed.exponent, lanes, to.exponent, lines.stepAlong, lines.length, count);
  }
  else
  {
    Transpose(packed.mantissa, lanes, to.mantissa, lines.stepAcross, lines.length, count);
    Transpose(packed.exponent, lanes, to.exponent, lines.stepAcross, lines.length, count);
  }
}
} // namespace itk::lot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
