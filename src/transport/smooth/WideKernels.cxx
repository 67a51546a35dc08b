#include "transport/smooth/WideKernels.h"

#include <array>
#include <numeric>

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
WideCopy(const float * mass, WideSpan out, std::size_t count)
{
  for (std::size_t at = 0; at < count; at += hn::Lanes(df))
  {
    const Floats value = hn::LoadU(df, mass + at);
    StoreWide(value, ZeroUnlessPositive(value, hn::Zero(di)), out + at);
  }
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

/** Trial steps can be wild, and a power of two within this bound times a mass still fits a float. */
constexpr float LargestPower = 60;

/** A power of two, split so that it cannot overflow. */
class SplitPower
{
public:
  HWY_INLINE explicit SplitPower(Floats power)
    : m_Power(power)
    , m_Whole(hn::NearestInt(power))
  {
    const Floats z = hn::Mul(hn::Sub(power, hn::ConvertTo(df, m_Whole)), hn::Set(df, Ln2));
    m_Series = hn::Set(df, 1 / 5040.0F);
    for (const float coefficient : { 1 / 720.0F, 1 / 120.0F, 1 / 24.0F, 1 / 6.0F, 1 / 2.0F, 1.0F })
    {
      m_Series = hn::MulAdd(m_Series, z, hn::Set(df, coefficient));
    }
    m_Fraction = hn::MulAdd(m_Series, z, hn::Set(df, 1.0F));
  }

  HWY_INLINE Ints
  GetWhole() const
  {
    return m_Whole;
  }

  /** Two to the power, less its whole part. */
  HWY_INLINE Floats
  GetFraction() const
  {
    return m_Fraction;
  }

  /** Two to the power, limited so that it fits a float. */
  HWY_INLINE Floats
  GetValue() const
  {
    const Ints whole = hn::Min(m_Whole, hn::Set(di, static_cast<int>(LargestPower)));
    return hn::Mul(m_Fraction, PowerOfTwo(hn::Add(whole, hn::Set(di, ExponentBias))));
  }

  /** (2^power - 1) / (power ln 2), without the cancellation near zero. */
  HWY_INLINE Floats
  GetRelativeRise() const
  {
    const auto isSmall = hn::RebindMask(df, hn::Eq(m_Whole, hn::Zero(di)));
    if (hn::AllTrue(df, isSmall))
    {
      return m_Series;
    }
    const Floats one = hn::Set(df, 1.0F);
    return hn::IfThenElse(
      isSmall,
      m_Series,
      hn::Div(hn::Sub(GetValue(), one), hn::IfThenElse(isSmall, one, hn::Mul(m_Power, hn::Set(df, Ln2)))));
  }

private:
  Floats m_Power;
  Ints   m_Whole;
  /** The Taylor series of (e^z - 1) / z, where e^z is the fraction. */
  Floats m_Series;
  Floats m_Fraction;
};

/** The line search compares sums that agree to ten digits, so they are kept in double precision. */
class PreciseSum
{
public:
  /** Adds weights * (whole + rest). */
  HWY_INLINE void
  Add(Floats weights, const std::int32_t * whole, Floats rest)
  {
    std::array<float, WidestVector> weightOfLane;
    std::array<float, WidestVector> restOfLane;
    hn::StoreU(weights, df, weightOfLane.data());
    hn::StoreU(rest, df, restOfLane.data());
    for (std::size_t lane = 0; lane < hn::Lanes(df); ++lane)
    {
      m_Lanes[lane] += weightOfLane[lane] * (static_cast<double>(whole[lane]) + restOfLane[lane]);
    }
  }

  double
  GetTotal() const
  {
    return std::accumulate(m_Lanes.begin(), m_Lanes.end(), 0.0);
  }

private:
  std::array<double, WidestVector> m_Lanes{};
};

double
WideDivide(const float * mass, WideSpan sums, const Slack & slack, WideSpan out, std::size_t count)
{
  const float share = slack.value * slack.GetDamping();
  PreciseSum  sum;
  for (std::size_t at = 0; at < count; at += hn::Lanes(df))
  {
    const Floats value = hn::LoadU(df, mass + at);
    const Floats mantissa = hn::IfThenElse(hn::Gt(value, hn::Zero(df)), Mantissa(sums, at), hn::Set(df, 1.0F));
    const Floats rest = hn::Add(Log2(mantissa, hn::Zero(di)), hn::Set(df, slack.restLevel));
    Floats       weight = value;
    Floats       quotient = hn::Div(value, mantissa);
    Ints         exponent = hn::Neg(Exponent(sums, at));
    if (share > 0)
    {
      const Floats     logarithm = hn::Add(rest, hn::ConvertTo(df, Exponent(sums, at)));
      const SplitPower power(hn::Mul(logarithm, hn::Set(df, share)));
      weight = hn::Mul(value, power.GetRelativeRise());
      quotient = hn::Mul(quotient, power.GetFraction());
      exponent = hn::Add(exponent, power.GetWhole());
    }
    sum.Add(weight, sums.exponent + at, rest);
    StoreWide(quotient, ZeroUnlessPositive(value, exponent), out + at);
  }
  return sum.GetTotal();
}

double
WideRelax(const float * mass, WideSpan scaling, const Slack & slack, float * wanted, std::size_t count)
{
  // A voxel that wanted nothing at all would drop out of the problem.
  const Floats least = hn::Set(df, 0x1p-120F);
  const Floats one = hn::Set(df, 1.0F);
  PreciseSum   sum;
  for (std::size_t at = 0; at < count; at += hn::Lanes(df))
  {
    const Floats     value = hn::LoadU(df, mass + at);
    const auto       hasMass = hn::Gt(value, hn::Zero(df));
    const Floats     ratio = hn::IfThenElse(hasMass, hn::Div(Mantissa(scaling, at), value), one);
    const Floats     rest = hn::Sub(Log2(ratio, hn::Zero(di)), hn::Set(df, slack.restLevel));
    const Floats     potential = hn::IfThenElseZero(hasMass, hn::Add(rest, hn::ConvertTo(df, Exponent(scaling, at))));
    const SplitPower power(hn::Mul(potential, hn::Set(df, -slack.value)));
    hn::StoreU(hn::IfThenElseZero(hasMass, hn::Max(hn::Mul(value, power.GetValue()), least)), df, wanted + at);
    sum.Add(hn::Mul(value, power.GetRelativeRise()), scaling.exponent + at, rest);
  }
  return -sum.GetTotal();
}

void
RaiseTwo(const float * logarithm, const float * less, float * out, std::size_t count)
{
  for (std::size_t at = 0; at < count; at += hn::Lanes(df))
  {
    hn::StoreU(SplitPower(hn::Sub(hn::LoadU(df, logarithm + at), hn::LoadU(df, less + at))).GetValue(), df, out + at);
  }
}

double
WideCompare(WideSpan      scaling,
            WideSpan      sums,
            const float * wanted,
            float         factor,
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
    hn::StoreU(hn::IfThenElseZero(isWanted, hn::Mul(Log2(ratio, exponent), hn::Set(df, factor))), df, logRatio + at);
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
HWY_EXPORT(WideCopy);
HWY_EXPORT(WideRoot);
HWY_EXPORT(WideRaise);
HWY_EXPORT(WideMultiply);
HWY_EXPORT(WideDivide);
HWY_EXPORT(WideRelax);
HWY_EXPORT(RaiseTwo);
HWY_EXPORT(WideCompare);
HWY_EXPORT(WideRatio);
HWY_EXPORT(WideLog);
HWY_EXPORT(WideLogRatio);

void
WideCopy(const float * mass, WideSpan out, std::size_t count)
{
  HWY_DYNAMIC_DISPATCH(WideCopy)(mass, out, count);
}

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
WideDivide(const float * mass, WideSpan sums, const Slack & slack, WideSpan out, std::size_t count)
{
  return HWY_DYNAMIC_DISPATCH(WideDivide)(mass, sums, slack, out, count);
}

double
WideRelax(const float * mass, WideSpan scaling, const Slack & slack, float * wanted, std::size_t count)
{
  return HWY_DYNAMIC_DISPATCH(WideRelax)(mass, scaling, slack, wanted, count);
}

void
RaiseTwo(const float * logarithm, const float * less, float * out, std::size_t count)
{
  HWY_DYNAMIC_DISPATCH(RaiseTwo)(logarithm, less, out, count);
}

double
WideCompare(WideSpan      scaling,
            WideSpan      sums,
            const float * wanted,
            float         factor,
            float *       difference,
            float *       logRatio,
            std::size_t   count)
{
  return HWY_DYNAMIC_DISPATCH(WideCompare)(scaling, sums, wanted, factor, difference, logRatio, count);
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
