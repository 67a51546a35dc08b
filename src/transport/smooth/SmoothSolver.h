#ifndef lot_transport_smooth_SmoothSolver_h
#define lot_transport_smooth_SmoothSolver_h

#include "transport/Solver.h"
#include "transport/smooth/SemiDual.h"

#include <memory>
#include <mutex>

namespace itk::lot
{
/** Debiased entropic transport from one source to any number of targets, coarse to fine.
 *
 * The entropic map of the source to itself holds the bias, and is subtracted. It depends on the source alone, so it
 * is found once. Quadratic transport is unchanged by translating either side, so only the supports' boxes matter. */
class SmoothSolver : public Solver
{
public:
  /** Epsilon is a squared length, and stands in for the options' blur. */
  SmoothSolver(const Density & source, double epsilon, const MapOptions & options, const Execution & execution);

  TransportMap
  Solve(const Density & target, const Execution & execution) const override;

  /** The target's potential on its support, in units of epsilon. It need not have converged. */
  std::vector<double>
  FindPotential(const Density & target, const Execution & execution) const;

private:
  /** The source at rest on one level. */
  struct Level
  {
    WideBuffer scaling;
    WideBuffer sums;
    /** From the next coarser level to this one. */
    std::vector<AxisOperator> doubling;
  };

  struct Workspace
  {
    SemiDual             problem;
    std::vector<MassBox> targets;
    Buffer<float>        moving;
    OperatorChain        chain;
  };

  /** Returns to the pool when it goes, since fresh memory is slow. */
  std::shared_ptr<Workspace>
  BorrowWorkspace() const;
  /** The part of the source's potential that moves mass, from the level just solved, on the next finer one. */
  const float *
  CarryUp(std::size_t level, Workspace & workspace, const Execution & execution) const;
  MapSummary
  SolveLevels(const Density &   target,
              const Support &   support,
              Workspace &       workspace,
              const Execution & execution) const;

  const Density &                                 m_Source;
  MapOptions                                      m_Options;
  unsigned int                                    m_Dimension;
  Support                                         m_Support;
  Triple                                          m_Decay{ 1, 1, 1 };
  std::vector<MassBox>                            m_Sources;
  std::vector<Level>                              m_Levels;
  std::array<Buffer<float>, 3>                    m_RestDestinations;
  mutable std::mutex                              m_PoolMutex;
  mutable std::vector<std::unique_ptr<Workspace>> m_Pool;
};
} // namespace itk::lot

#endif
