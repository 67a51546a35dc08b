#ifndef lot_transport_smooth_WideKernels_h
#define lot_transport_smooth_WideKernels_h

#include "base/Buffer.h"

/** Voxelwise arithmetic on wide numbers. Each kernel runs on to the end of its last vector, which a Buffer allows.
 * Logarithms are to base 2. An output may be one of the inputs. */
namespace itk::lot
{
/** How loosely a plan is held to the masses. The default holds it exactly. */
struct Slack
{
  /** Epsilon over the reach squared. */
  float value{};
  /** The potential of a typical voxel at rest. Measuring from it keeps the plan's total near one. */
  float restLevel{};

  float
  GetDamping() const
  {
    return 1 / (1 + value);
  }
};

/** out = mass. */
void
WideCopy(const float * mass, WideSpan out, std::size_t count);

/** out = sqrt(mass). */
void
WideRoot(const float * mass, WideSpan out, std::size_t count);

/** out = in * 2^(factor * logarithm). */
void
WideRaise(WideSpan in, const float * logarithm, float factor, WideSpan out, std::size_t count);

/** out = in * factors, which are positive. */
void
WideMultiply(WideSpan in, const float * factors, WideSpan out, std::size_t count);

/** out = mass / sums * 2^(p L), where p = slack / (1 + slack) and L = log(sums) + restLevel. Returns the sum of
 * mass * (2^(p L) - 1) / (p ln 2), which without slack is that of mass * log(sums). */
double
WideDivide(const float * mass, WideSpan sums, const Slack & slack, WideSpan out, std::size_t count);

/** wanted = mass * 2^(-slack G), where G = log(scaling / mass) - restLevel. Returns the sum of
 * (wanted - mass) / (slack ln 2). */
double
WideRelax(const float * mass, WideSpan scaling, const Slack & slack, float * wanted, std::size_t count);

/** Compares the mass that arrives, scaling * sums, with the mass wanted. Gives their difference, and the factor times
 * the logarithm of their ratio, both zero where none is wanted, and returns the L1 norm of the difference. */
double
WideCompare(WideSpan      scaling,
            WideSpan      sums,
            const float * wanted,
            float         factor,
            float *       difference,
            float *       logRatio,
            std::size_t   count);

/** out = numerator / denominator, which must fit a float. */
void
WideRatio(WideSpan numerator, WideSpan denominator, float * out, std::size_t count);

/** out = 2^(logarithm - less), limited so that it fits a float. */
void
RaiseTwo(const float * logarithm, const float * less, float * out, std::size_t count);

/** out = log(in). */
void
WideLog(WideSpan in, float * out, std::size_t count);

/** out = log(numerator / denominator). */
void
WideLogRatio(WideSpan numerator, WideSpan denominator, float * out, std::size_t count);
} // namespace itk::lot

#endif
