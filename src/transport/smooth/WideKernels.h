#ifndef lot_transport_smooth_WideKernels_h
#define lot_transport_smooth_WideKernels_h

#include "base/Buffer.h"

/** Voxelwise arithmetic on wide numbers. Each kernel runs on to the end of its last vector, which a Buffer allows.
 * Logarithms are to base 2. An output may be one of the inputs. */
namespace itk::lot
{
/** out = sqrt(mass). */
void
WideRoot(const float * mass, WideSpan out, std::size_t count);

/** out = in * 2^(factor * logarithm). */
void
WideRaise(WideSpan in, const float * logarithm, float factor, WideSpan out, std::size_t count);

/** out = in * factors, which are positive. */
void
WideMultiply(WideSpan in, const float * factors, WideSpan out, std::size_t count);

/** out = mass / sums. Returns the sum of mass * log(sums). */
double
WideDivide(const float * mass, WideSpan sums, WideSpan out, std::size_t count);

/** Compares the mass that arrives, scaling * sums, with the mass wanted. Gives their difference and the logarithm of
 * their ratio, both zero where none is wanted, and returns the L1 norm of the difference. */
double
WideCompare(WideSpan      scaling,
            WideSpan      sums,
            const float * wanted,
            float *       difference,
            float *       logRatio,
            std::size_t   count);

/** out = numerator / denominator, which must fit a float. */
void
WideRatio(WideSpan numerator, WideSpan denominator, float * out, std::size_t count);

/** out = log(in). */
void
WideLog(WideSpan in, float * out, std::size_t count);

/** out = log(numerator / denominator). */
void
WideLogRatio(WideSpan numerator, WideSpan denominator, float * out, std::size_t count);
} // namespace itk::lot

#endif
