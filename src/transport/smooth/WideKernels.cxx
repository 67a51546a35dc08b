#include "transport/smooth/WideKernels.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transport/smooth/WideKernels.cxx"
#include <hwy/foreach_target.h>

#include "base/Wide-inl.h"

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace itk::lot::HWY_NAMESPACE
{
constexpr float Ln2 = 0.69314718056F;

HWY_INLINE Floats
Mantissa(WideSpan span, std::size_t at)
{
  return hn::LoadU(df, span.mantissa + at);
}

HWY_INLINE Ints
Exponent(WideSpan span, std::size_t at)
{
  return hn::LoadU(di, span.exponent + at);
}

HWY_INLINE Floats
Log2(Floats value, Ints exponent)
{
  return hn::MulAdd(hn::Log(df, value), hn::Set(df, 1 / Ln2), hn::ConvertTo(df, exponent));
}

HWY_INLINE Ints
ZeroUnlessPositive(Floats mass, Ints exponent)
{
  return hn::IfThenElse(hn::RebindMask(di, hn::Gt(mass, hn::Zero(df))), exponent, hn::Set(di, ZeroExponent));
}

void
WideRoot(const float * mass, WideSpan out, std::size_t count)
{
  for (std::size_t at = 0; at < count; at += hn::Lanes(df))
  {
    const Floats value = hn::LoadU(df, mass + at);
    StoreWide(hn::Sqrt(value), ZeroUnlessPositive(value, hn::Zero(di)), out + at);
  }
}

void
WideRaise(WideSpan in, const float * logarithm, float factor, WideSpan out, std::size_t count)
{
  // No sound step comes near this bound; it keeps a wild one from overflowing the exponent.
  constexpr float bound = 1 << 27;
  for (std::size_t at = 0; at < count; at += hn::Lanes(df))
  {
    const Floats power =
      hn::Clamp(hn::Mul(hn::LoadU(df, logarithm + at), hn::Set(df, factor)), hn::Set(df, -bound), hn::Set(df, bound));
    const Ints   whole = hn::NearestInt(power);
    const Floats rest = hn::Exp(df, hn::Mul(hn::Sub(power, hn::ConvertTo(df, whole)), hn::Set(df, Ln2)));
    const Ints   exponent = Exponent(in, at);
    const Ints   raised =
      hn::Clamp(hn::Add(exponent, whole), hn::Set(di, ZeroExponent / 4), hn::Set(di, -ZeroExponent / 4));
    const auto isPositive = hn::Gt(exponent, hn::Set(di, ZeroExponent / 2));
    StoreWide(hn::Mul(Mantissa(in, at), rest), hn::IfThenElse(isPositive, raised, hn::Set(di, ZeroExponent)), out + at);
  }
}

void
WideMultiply(WideSpan in, const float * factors, WideSpan out, std::size_t count)
{
  for (std::size_t at = 0; at < count; at += hn::Lanes(df))
  {
    StoreWide(hn::Mul(Mantissa(in, at), hn::LoadU(df, factors + at)), Exponent(in, at), out + at);
  }
}

double
WideDivide(const float * mass, WideSpan sums, WideSpan out, std::size_t count)
{
  // The line search compares sums that agree to ten digits, so the exponents' share is kept in double precision.
  std::array<double, WidestVector> totals{};
  const std::size_t                lanes = hn::Lanes(df);
  for (std::size_t at = 0; at < count; at += lanes)
  {
    const Floats value = hn::LoadU(df, mass + at);
    const Floats mantissa = hn::IfThenElse(hn::Gt(value, hn::Zero(df)), Mantissa(sums, at), hn::Set(df, 1.0F));
    std::array<float, WidestVector> logarithms{};
    hn::StoreU(Log2(mantissa, hn::Zero(di)), df, logarithms.data());
    for (std::size_t lane = 0; lane < lanes; ++lane)
    {
      totals[lane] += mass[at + lane] * (static_cast<double>(sums.exponent[at + lane]) + logarithms[lane]);
    }
    StoreWide(hn::Div(value, mantissa), ZeroUnlessPositive(value, hn::Neg(Exponent(sums, at))), out + at);
  }
  double total = 0;
  for (const double part : totals)
  {
    total += part;
  }
  return total;
}

double
WideCompare(WideSpan      scaling,
            WideSpan      sums,
            const float * wanted,
            float *       difference,
            float *       logRatio,
            std::size_t   count)
{
  Floats error = hn::Zero(df);
  for (std::size_t at = 0; at < count; at += hn::Lanes(df))
  {
    const Floats mass = hn::LoadU(df, wanted + at);
    const auto   isWanted = hn::Gt(mass, hn::Zero(df));
    const Floats mantissa = hn::Mul(Mantissa(scaling, at), Mantissa(sums, at));
    const Ints   exponent = hn::Add(Exponent(scaling, at), Exponent(sums, at));
    const Floats arrived = hn::Mul(mantissa, PowerOfTwo(hn::Add(exponent, hn::Set(di, ExponentBias))));
    const Floats excess = hn::IfThenElseZero(isWanted, hn::Sub(arrived, mass));
    const Floats ratio = hn::IfThenElse(isWanted, hn::Div(mantissa, mass), hn::Set(df, 1.0F));
    hn::StoreU(excess, df, difference + at);
    hn::StoreU(hn::IfThenElseZero(isWanted, Log2(ratio, exponent)), df, logRatio + at);
    error = hn::Add(error, hn::Abs(excess));
  }
  return SumLanes(error);
}

void
WideRatio(WideSpan numerator, WideSpan denominator, float * out, std::size_t count)
{
  for (std::size_t at = 0; at < count; at += hn::Lanes(df))
  {
    const Ints   exponent = hn::Sub(Exponent(numerator, at), Exponent(denominator, at));
    const Floats mantissa = hn::Div(Mantissa(numerator, at), Mantissa(denominator, at));
    hn::StoreU(hn::Mul(mantissa, PowerOfTwo(hn::Add(exponent, hn::Set(di, ExponentBias)))), df, out + at);
  }
}

void
WideLog(WideSpan in, float * out, std::size_t count)
{
  for (std::size_t at = 0; at < count; at += hn::Lanes(df))
  {
    hn::StoreU(Log2(Mantissa(in, at), Exponent(in, at)), df, out + at);
  }
}

void
WideLogRatio(WideSpan numerator, WideSpan denominator, float * out, std::size_t count)
{
  for (std::size_t at = 0; at < count; at += hn::Lanes(df))
  {
    const Floats mantissa = hn::Div(Mantissa(numerator, at), Mantissa(denominator, at));
    hn::StoreU(Log2(mantissa, hn::Sub(Exponent(numerator, at), Exponent(denominator, at))), df, out + at);
  }
}
} // namespace itk::lot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace itk::lot
{
HWY_EXPORT(WideRoot);
HWY_EXPORT(WideRaise);
HWY_EXPORT(WideMultiply);
HWY_EXPORT(WideDivide);
HWY_EXPORT(WideCompare);
HWY_EXPORT(WideRatio);
HWY_EXPORT(WideLog);
HWY_EXPORT(WideLogRatio);

void
WideLog(WideSpan in, float * out, std::size_t count)
{
  HWY_DYNAMIC_DISPATCH(WideLog)(in, out, count);
}

void
WideRoot(const float * mass, WideSpan out, std::size_t count)
{
  HWY_DYNAMIC_DISPATCH(WideRoot)(mass, out, count);
}

void
WideRaise(WideSpan in, const float * logarithm, float factor, WideSpan out, std::size_t count)
{
  HWY_DYNAMIC_DISPATCH(WideRaise)(in, logarithm, factor, out, count);
}

void
WideMultiply(WideSpan in, const float * factors, WideSpan out, std::size_t count)
{
  HWY_DYNAMIC_DISPATCH(WideMultiply)(in, factors, out, count);
}

double
WideDivide(const float * mass, WideSpan sums, WideSpan out, std::size_t count)
{
  return HWY_DYNAMIC_DISPATCH(WideDivide)(mass, sums, out, count);
}

double
WideCompare(WideSpan      scaling,
            WideSpan      sums,
            const float * wanted,
            float *       difference,
            float *       logRatio,
            std::size_t   count)
{
  return HWY_DYNAMIC_DISPATCH(WideCompare)(scaling, sums, wanted, difference, logRatio, count);
}

void
WideRatio(WideSpan numerator, WideSpan denominator, float * out, std::size_t count)
{
  HWY_DYNAMIC_DISPATCH(WideRatio)(numerator, denominator, out, count);
}

void
WideLogRatio(WideSpan numerator, WideSpan denominator, float * out, std::size_t count)
{
  HWY_DYNAMIC_DISPATCH(WideLogRatio)(numerator, denominator, out, count);
}
} // namespace itk::lot
#endif
