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
 * is found once. Balanced transport is unchanged by translating either side, so only the supports' boxes matter.
 * With a reach, the boxes keep their places, so the target's voxel centres must lie on the source's lattice. */
class SmoothSolver : public Solver
{
public:
  /** Epsilon is a squared length, and stands in for the options' blur. The reach must not be `auto`. */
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
    Slack      slack;
    WideBuffer scaling;
    WideBuffer sums;
    /** From the next coarser level to this one. */
    std::vector<AxisOperator> doubling;
  };

  struct Workspace
  {
    SemiDual             semiDual;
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
  /** Where a target's box lies. */
  struct Placement
  {
    Support support;
    /** The empty voxels before the support, which make the boxes' halvings fall on one lattice. */
    Shape     padding{};
    BoxOffset offset{};
  };

  Placement
  Place(const Density & target) const;
  SemiDual::Problem
  PoseProblem(std::size_t level, const Placement & placement, const Workspace & workspace) const;
  MapSummary
  SolveLevels(const Density &   target,
              const Placement & placement,
              Workspace &       workspace,
              const Execution & execution) const;
  /** Keeps the growth and the destinations that the source has on its way to itself. */
  void
  KeepBias(SemiDual & semiDual, const Execution & execution);
  /** The growth on the source's whole grid, scaled so that it keeps the total. */
  std::vector<float>
  FindGrowth(const SemiDual::Problem & problem, SemiDual & semiDual, const Execution & execution) const;

  const Density &              m_Source;
  MapOptions                   m_Options;
  unsigned int                 m_Dimension;
  Support                      m_Support;
  Triple                       m_Decay{ 1, 1, 1 };
  std::vector<MassBox>         m_Sources;
  std::vector<Level>           m_Levels;
  std::array<Buffer<float>, 3> m_RestDestinations;
  Buffer<float>                m_RestLogGrowth;
  /** The solver's error counts as growth, which the distance multiplies by the reach. So a long reach is not exact. */
  bool                                            m_DeliversExactly{};
  mutable std::mutex                              m_PoolMutex;
  mutable std::vector<std::unique_ptr<Workspace>> m_Pool;
};
} // namespace itk::lot

#endif
