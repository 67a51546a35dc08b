#ifndef lot_transport_smooth_SemiDual_h
#define lot_transport_smooth_SemiDual_h

#include "itkTransport/MapSummary.h"
#include "itkTransport/Options.h"
#include "transport/smooth/GaussianSum.h"
#include "transport/smooth/Preconditioner.h"
#include "transport/smooth/Pyramid.h"
#include "transport/smooth/QuasiNewton.h"
#include "transport/smooth/WideKernels.h"

namespace itk::lot
{
/** Entropic transport on one level, with the memory that it needs.
 *
 * The plan from a source a to a target b is v(x) K(x, y) u(y), where K is a Gaussian. With v = a / K u it takes the
 * right mass from the source, and it delivers the right mass when u minimises the convex semi-dual
 *
 *   sum a log(K u) - sum b log(u),
 *
 * whose gradient in log(u) is the mass that arrives less the mass wanted. L-BFGS minimises it, from
 * Sinkhorn's step as the Preconditioner improves it.
 *
 * With slack, the plan need not meet the masses, and pays for their Kullback-Leibler divergence instead (Liero, Mielke
 * and Savare, 2018). Each logarithm above becomes the power that WideDivide or WideRelax sums, and the mass wanted then
 * depends on u. */
class SemiDual
{
public:
  SemiDual(const Triple & decay, std::size_t longestSide);

  /** One level's transport problem. */
  struct Problem
  {
    const MassBox & source;
    const MassBox & target;
    Slack           slack;
    /** From the source's box to the target's. Balanced transport does not depend on it. */
    BoxOffset offset{};
  };

  /** Sets u to the scaling that transports the source to itself. */
  void
  SolveAtRest(const Problem & problem, const Execution & execution);

  /** The first guess: v = scaling * 2^(factor * shift), or v = scaling if there is no shift. */
  struct Start
  {
    const WideBuffer & scaling;
    const float *      shift;
    float              factor;
  };

  /** Minimises until the tolerance or the limit on evaluations, so the caller must check the summary.
   *
   * Where a few voxels hold most of the mass, a coarser level misplaces them, and its potentials are a poor start. Such
   * a problem is solved with a wider Gaussian first, and again as that narrows. */
  MapSummary
  Solve(const Problem & problem, const Start & start, const MapOptions & options, const Execution & execution);

  /** Scales each column of the plan so that it meets the target, and returns the logarithm of the factor by which each
   * voxel of the source must grow to supply that. It lasts until the next call.
   *
   * An exact scaling also moves the solver's remaining error into the growth. */
  Buffer<float> &
  Deliver(const Problem & problem, bool isExact, const Execution & execution);

  /** For each voxel of the source, the mean index along the axis at which its mass arrives, plus one. It lasts until
   * the next call. */
  Buffer<float> &
  FindDestinations(const Problem & problem, std::size_t axis, const Execution & execution);

  /** u, on the target. */
  WideBuffer &
  GetScaling()
  {
    return m_TargetScaling;
  }

  /** v, on the source. FindDestinations overwrites it. */
  WideBuffer &
  GetSourceScaling()
  {
    return m_SourceScaling;
  }

  /** K u, on the source. */
  WideBuffer &
  GetSums()
  {
    return m_SourceSums;
  }

private:
  struct Goal
  {
    double       tolerance;
    unsigned int mostEvaluations;
    /** Whether to trust the preconditioner less, and remember more steps. */
    bool isCautious;
  };

  MapSummary
  Minimise(const Problem & problem, const Start & start, const Goal & goal, const Execution & execution);
  /** Turns v into u by half a Sinkhorn step, which keeps errors of interpolation from flooding voxels of tiny mass. */
  void
  TakeFirstStep(const Problem & problem, const Start & start, const Execution & execution);
  void
  SetDecay(const Triple & decay);
  void
  SumOnSource(const Problem & problem, const WideBuffer & input, WideBuffer & output, const Execution & execution);
  void
  SumOnTarget(const Problem & problem, const WideBuffer & input, const Execution & execution);
  void
  WidenTables(const Problem & problem);
  /** Updates v from K u, and returns the first term of the objective. */
  double
  MatchSource(const Problem & problem, const Execution & execution);
  /** With slack, updates the mass wanted and returns the second term of the objective. Without, returns zero. */
  double
  RelaxTarget(const Problem & problem, const Execution & execution);
  const MassBox &
  GetWanted(const Problem & problem) const
  {
    return problem.slack.value > 0 ? m_Wanted : problem.target;
  }
  /** Writes the gradient, with Sinkhorn's step as the guess, and returns the gradient's L1 norm. */
  double
  CompareTarget(const Problem & problem, const WideBuffer & sums, const Execution & execution);

  void
  Move(const Buffer<float> & direction, double length, const Execution & execution);

  Triple         m_Decay;
  GaussianSum    m_Gaussian;
  Preconditioner m_Preconditioner;
  QuasiNewton    m_Directions;
  WideBuffer     m_TargetScaling;
  WideBuffer     m_SourceSums;
  WideBuffer     m_SourceScaling;
  WideBuffer     m_TargetSums;
  MassBox        m_Wanted;
  Slope          m_Slope;
  Slope          m_PreviousSlope;
  Buffer<float>  m_Direction;
};
} // namespace itk::lot

#endif
