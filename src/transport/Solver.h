#ifndef lot_transport_Solver_h
#define lot_transport_Solver_h

#include "base/Execution.h"
#include "grid/Density.h"
#include "itkTransport/MapSummary.h"

#include <memory>

namespace itk::lot
{
/** Raise it with any change to the maps that a solver gives, so that no cache serves the old ones. */
constexpr unsigned int SolverVersion = 3;

struct TransportMap
{
  /** T - id on the template's grid, in physical units and world axes. Zero where the template has no mass. */
  std::vector<float> field;
  MapSummary         summary;
  /** Only the exact solver has one. */
  std::shared_ptr<const TransportPlan> plan;
  /** The factor on each voxel of the template before it moves, and 1 where that has no mass. A solver leaves it empty
   * for balanced transport. */
  std::vector<float> growth{};
  /** The mass that is added afterwards, on the target's grid, as a share of the template's. It may be empty. */
  std::vector<float> newMass{};
};

/** Transport from one source, on a grid with right angles, which must outlive the solver. Threads may share one. */
class Solver
{
public:
  virtual ~Solver() = default;

  /** The target must have the source's spacing and axes. Throws unless the solve converges. */
  virtual TransportMap
  Solve(const Density & target, const Execution & execution) const = 0;
};
} // namespace itk::lot

#endif
