#include "transport/smooth/GaussianKernel.h"

#include "base/Error.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transport/smooth/GaussianKernel.cxx"
#include <hwy/foreach_target.h>

#include "transport/smooth/Bundle-inl.h"

HWY_BEFORE_NAMESPACE();
namespace itk::lot::HWY_NAMESPACE
{
/** Sums a bundle of lines, one in each lane.
 *
 * The terms form a Monge array, so the first and last significant input both move forward with the output. Finding
 * them halfway along a run of outputs therefore bounds both halves, and halving continues until a run fits a block. */
class BundleSum
{
public:
  BundleSum(const GaussianKernel & kernel, WideSpan input, WideSpan output, int firstOutput)
    : m_Kernel(kernel)
    , m_Input(input)
    , m_Output(output)
    , m_FirstOutput(firstOutput)
  {}

  /** Fills up to 7 outputs past the last. */
  void
  Run(int inputs, int outputs) const
  {
    const auto isEmpty = [&](int j) HWY_ATTR { return !AnyAbove(Exponent(j), hn::Set(di, ZeroExponent / 2)); };
    int        low = 0;
    int        high = inputs - 1;
    while (low <= high && isEmpty(low))
    {
      ++low;
    }
    if (low > high)
    {
      std::fill_n(m_Output.mantissa, Offset(outputs), 1.0F);
      std::fill_n(m_Output.exponent, Offset(outputs), ZeroExponent);
      return;
    }
    while (isEmpty(high))
    {
      --high;
    }
    Divide(m_FirstOutput, (outputs + 7) / 8 * 8, low, high);
  }

private:
  static HWY_INLINE std::size_t
                    Offset(int position)
  {
    return static_cast<std::size_t>(position) * hn::Lanes(df);
  }

  static HWY_INLINE bool
  AnyAbove(Ints values, Ints threshold)
  {
    return !hn::AllFalse(di, hn::Gt(values, threshold));
  }

  HWY_INLINE Ints
  Exponent(int j) const
  {
    return hn::Load(di, m_Input.exponent + Offset(j));
  }

  /** The exponent of input j's term, where k(r - j) is at index table + 2 j. */
  HWY_INLINE Ints
  Term(int table, int j) const
  {
    return hn::Add(Exponent(j), hn::Set(di, m_Kernel.exponent[table + 2 * j]));
  }

  HWY_INLINE Ints
  LargestTerm(int table, int low, int high) const
  {
    Ints even = Term(table, high);
    Ints odd = even;
    for (int j = low; j < high; j += 2)
    {
      even = hn::Max(even, Term(table, j));
      odd = hn::Max(odd, Term(table, j + 1));
    }
    return hn::Max(even, odd);
  }

  /** Sums `count` outputs from `first` on, whose significant inputs all lie from low to high. */
  void
  Divide(int first, int count, int low, int high) const
  {
    if (TryBlock<3>(first, count, low, high) || TryBlock<2>(first, count, low, high) ||
        TryBlock<1>(first, count, low, high) || TryBlock<0>(first, count, low, high))
    {
      return;
    }
    const int  half = count > 8 ? count / 16 * 8 : count / 2;
    const int  table = m_Kernel.centre - (2 * (first + half) - 1);
    const Ints threshold = hn::Max(hn::Sub(LargestTerm(table, low, high), hn::Set(di, GaussianKernel::SignificantBits)),
                                   hn::Set(di, ZeroExponent / 2));
    int        middleLow = low;
    while (middleLow < high && !AnyAbove(Term(table, middleLow), threshold))
    {
      ++middleLow;
    }
    int middleHigh = high;
    while (middleHigh > middleLow && !AnyAbove(Term(table, middleHigh), threshold))
    {
      --middleHigh;
    }
    Divide(first, half, low, middleHigh);
    Divide(first + half, count - half, middleLow, high);
  }

  template <int VLog2Outputs>
  HWY_INLINE bool
  TryBlock(int first, int count, int low, int high) const
  {
    constexpr int                 outputs = 1 << VLog2Outputs;
    const GaussianKernel::Block & block = m_Kernel.blocks[VLog2Outputs];
    if (count != outputs || high - low > 2 * block.reach)
    {
      return false;
    }
    const int  table = m_Kernel.centre - (2 * first + outputs - 1);
    const int  middle = (low + high) / 2;
    const Ints largest = LargestTerm(table, low, high);
    const Ints bias = hn::Sub(hn::Set(di, ExponentBias + GaussianKernel::InputScale), largest);

    // Starting above zero keeps the sums clear of subnormal numbers, which are slow.
    std::array<Floats, outputs> sums;
    sums.fill(hn::Set(df, 0x1p-126F));
    const float * tilts = &block.tilts[static_cast<std::size_t>(low - middle + block.reach) * outputs];
    for (int j = low; j <= high; ++j, tilts += outputs)
    {
      const Floats mantissa =
        hn::Mul(hn::Load(df, m_Input.mantissa + Offset(j)), hn::Set(df, m_Kernel.mantissa[table + 2 * j]));
      const Floats scaled = hn::Mul(mantissa, PowerOfTwo(hn::Add(Term(table, j), bias)));
      for (int a = 0; a < outputs; ++a)
      {
        sums[a] = hn::MulAdd(scaled, hn::Set(df, tilts[a]), sums[a]);
      }
    }

    const int    atCentre = table + 2 * middle;
    const int    scale = m_Kernel.exponent[atCentre] + GaussianKernel::InputScale + GaussianKernel::TiltScale;
    const Floats reciprocal = hn::Set(df, 1 / m_Kernel.mantissa[atCentre]);
    const Ints   exponent = hn::Sub(largest, hn::Set(di, scale));
    for (int a = 0; a < outputs; ++a)
    {
      const int atOutput = m_Kernel.centre + 2 * (first + a - middle);
      StoreWide(hn::Mul(sums[a], hn::Mul(reciprocal, hn::Set(df, m_Kernel.mantissa[atOutput]))),
                hn::Add(exponent, hn::Set(di, m_Kernel.exponent[atOutput])),
                m_Output + Offset(first + a - m_FirstOutput));
    }
    return true;
  }

  const GaussianKernel & m_Kernel;
  WideSpan               m_Input;
  WideSpan               m_Output;
  /** Where the first output lies among the inputs. */
  int m_FirstOutput;
};

void
SumAlongLines(const GaussianKernel & kernel, const Lines & input, const Lines & output, std::size_t count, int offset)
{
  const std::size_t       lanes = hn::Lanes(df);
  thread_local WideBuffer packed;
  packed.Resize((input.length + output.length + 8) * lanes);
  const WideSpan  packedInput = packed.Data();
  const WideSpan  packedOutput = packed.Data(input.length * lanes);
  const BundleSum sum(kernel, packedInput, packedOutput, offset);
  for (std::size_t first = 0; first < count; first += lanes)
  {
    const std::size_t lines = std::min(lanes, count - first);
    Pack(input, first, lines, packedInput);
    sum.Run(static_cast<int>(input.length), static_cast<int>(output.length));
    Unpack(packedOutput, output, first, lines);
  }
}
} // namespace itk::lot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace itk::lot
{
HWY_EXPORT(SumAlongLines);

void
SumAlongLines(const GaussianKernel & kernel, const Lines & input, const Lines & output, std::size_t count, int offset)
{
  HWY_DYNAMIC_DISPATCH(SumAlongLines)(kernel, input, output, count, offset);
}

GaussianKernel::GaussianKernel(double decayRate, std::size_t longestLine)
  : rate(decayRate)
  , length(longestLine)
  , centre(2 * static_cast<int>(longestLine + 8))
{
  for (int index = 0; index <= 2 * centre; ++index)
  {
    const double distance = (index - centre) / 2.0;
    const double logarithm = -rate * distance * distance;
    if (!(logarithm > -0x1p30))
    {
      Fail("the blur is too small for the longest side of these voxels; check the spacing, or raise the blur");
    }
    exponent.push_back(static_cast<std::int32_t>(std::floor(logarithm)));
    mantissa.push_back(static_cast<float>(std::exp2(logarithm - exponent.back())));
  }
  for (std::size_t level = 0; level < blocks.size(); ++level)
  {
    const int outputs = 1 << level;
    Block &   block = blocks[level];
    block.reach = static_cast<int>(length);
    if (outputs > 1)
    {
      block.reach = static_cast<int>(std::min<double>(block.reach, TiltBits / (rate * (outputs - 1))));
    }
    for (int b = -block.reach; b <= block.reach; ++b)
    {
      for (int a = 0; a < outputs; ++a)
      {
        block.tilts.push_back(static_cast<float>(std::exp2(rate * (2 * a + 1 - outputs) * b + TiltScale)));
      }
    }
  }
}
} // namespace itk::lot
#endif
