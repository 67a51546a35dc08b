// Highway includes this once for each instruction set, hence the toggling guard.
#if defined(lot_base_Wide_inl_h) == defined(HWY_TARGET_TOGGLE)
#  ifdef lot_base_Wide_inl_h
#    undef lot_base_Wide_inl_h
#  else
#    define lot_base_Wide_inl_h
#  endif

#  include "base/Buffer.h"

#  include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace itk::lot::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, WidestVector>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
constexpr FloatTag df;
constexpr IntTag   di;

constexpr int MantissaBits = 23;
constexpr int ExponentBias = 127;

/** 2^(biased - ExponentBias), or zero where that underflows. */
HWY_INLINE Floats
PowerOfTwo(Ints biased)
{
  return hn::BitCast(df, hn::ShiftLeft<MantissaBits>(hn::Max(biased, hn::Zero(di))));
}

/** Stores value * 2^exponent, for a value that is not negative. */
HWY_INLINE void
StoreWide(Floats value, Ints exponent, WideSpan to)
{
  const Ints bits = hn::BitCast(di, value);
  const Ints fraction = hn::And(bits, hn::Set(di, (1 << MantissaBits) - 1));
  hn::StoreU(hn::Or(hn::BitCast(df, fraction), hn::Set(df, 1.0F)), df, to.mantissa);
  hn::StoreU(
    hn::Add(hn::Sub(exponent, hn::Set(di, ExponentBias)), hn::ShiftRight<MantissaBits>(bits)), di, to.exponent);
}

HWY_INLINE float
SumLanes(Floats values)
{
  return hn::GetLane(hn::SumOfLanes(df, values));
}
} // namespace itk::lot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
