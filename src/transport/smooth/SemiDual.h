#ifndef lot_transport_smooth_SemiDual_h
#define lot_transport_smooth_SemiDual_h

#include "itkTransportMapSummary.h"
#include "itkTransportOptions.h"
#include "transport/smooth/GaussianSum.h"
#include "transport/smooth/Preconditioner.h"
#include "transport/smooth/Pyramid.h"
#include "transport/smooth/QuasiNewton.h"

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
 * Sinkhorn's step as the Preconditioner improves it. */
class SemiDual
{
public:
  SemiDual(const Triple & decay, std::size_t longestSide);

  /** Sets u to the scaling that transports the masses to themselves. */
  void
  SolveAtRest(const MassBox & masses, const Execution & execution);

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
  Solve(const MassBox &    source,
        const MassBox &    target,
        const Start &      start,
        const MapOptions & options,
        const Execution &  execution);

  /** For each voxel of the source, the mean index along the axis at which its mass arrives, plus one. It lasts until
   * the next call. */
  Buffer<float> &
  FindDestinations(const Shape & source, const Shape & target, std::size_t axis, const Execution & execution);

  /** u, on the target. */
  WideBuffer &
  GetScaling()
  {
    return m_TargetScaling;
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
  Minimise(const MassBox &   source,
           const MassBox &   target,
           const Start &     start,
           const Goal &      goal,
           const Execution & execution);
  void
  SetDecay(const Triple & decay);
  void
  Sum(const WideBuffer & input, const Shape & from, WideBuffer & output, const Shape & to, const Execution & execution);
  /** Updates K u and v, and returns the first term of the objective. */
  double
  MatchSource(const MassBox & source, const Shape & target, const Execution & execution);
  /** Writes the gradient, with Sinkhorn's step as the guess, and returns the gradient's L1 norm. */
  double
  CompareTarget(const MassBox & target, const WideBuffer & sums, const Execution & execution);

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
  Slope          m_Slope;
  Slope          m_PreviousSlope;
  Buffer<float>  m_Direction;
};
} // namespace itk::lot

#endif
