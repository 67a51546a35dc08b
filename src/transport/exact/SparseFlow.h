#ifndef lot_transport_exact_SparseFlow_h
#define lot_transport_exact_SparseFlow_h

#include <array>
#include <cstdint>
#include <vector>

namespace itk::lot
{
using Units = std::int64_t;

/** Minimum-cost transport over a growing set of arcs, by LEMON's network simplex, in integers.
 *
 * LEMON cannot resume, so each round poses it the residual problem in reduced costs. What is already optimal then
 * need not move. A hub, through which any source can reach any target at a toll, keeps every round feasible
 * and every potential within the toll of its last value. */
struct SparseFlow
{
  struct Arc
  {
    /** The source's node and the target's, each counted on its own side. */
    std::array<std::int32_t, 2> ends;
    Units                       cost;
    Units                       flow;
  };

  std::vector<Arc> arcs;
  /** For sources and for targets: the mass that is not on an arc yet. The two sides have equal sums. */
  std::array<std::vector<Units>, 2> unsent;
  /** An arc's reduced cost is its cost less the potentials of its ends. It must be zero on arcs that have flow. */
  std::array<std::vector<Units>, 2> potentials;

  Units
  ReducedCost(const Arc & arc) const
  {
    return arc.cost - potentials[0][arc.ends[0]] - potentials[1][arc.ends[1]];
  }

  /** Optimises the flow and the potentials over the arcs so far. Returns whether all mass is on arcs. */
  bool
  Improve(Units toll);
};
} // namespace itk::lot

#endif
