#ifndef lot_transport_exact_ExactProblem_h
#define lot_transport_exact_ExactProblem_h

#include "base/Execution.h"
#include "transport/exact/ExactSide.h"
#include "transport/exact/SparseFlow.h"

namespace itk::lot
{
/** Each side's masses are scaled to whole numbers with this sum. No voxel gets less than one. */
constexpr Units TotalUnits = Units{ 1 } << 56;

/** The linear program between two boxes of one lattice, in integers, solved by adding arcs as they are needed.
 *
 * Each round solves the sparse problem. A c-transform over the whole grid then finds the arcs that would lower its
 * cost, and when there are none the potentials prove the plan optimal. */
class ExactProblem
{
public:
  ExactProblem(const Density & source, const Density & target);

  /** Starts from the target's potential on its box, in units of the largest voxel side squared. Returns the number
   * of rounds. */
  unsigned int
  Solve(const std::vector<double> & potential, const Execution & execution);

  const std::array<ExactSide, 2> &
  GetSides() const
  {
    return m_Sides;
  }

  const SparseFlow &
  GetFlow() const
  {
    return m_Flow;
  }

  /** What a cost of one is, in squared physical units. */
  double
  GetCostUnit() const
  {
    return m_CostUnit;
  }

private:
  std::vector<Nearest<Units>>
  Transform(std::size_t side) const;
  /** Adds arcs from a node to its best partner and to those nearby that are worse by at most the slack. */
  void
  AddArcs(std::size_t side, std::size_t node, const Nearest<Units> & best, Units slack);
  /** Does so for each node of the side that has an arc of negative reduced cost. Returns whether there were any. */
  bool
  AddViolatedArcs(std::size_t side);
  void
  RemoveRepeatedArcs();

  std::array<ExactSide, 2> m_Sides;
  /** The cost of moving by the largest voxel side. */
  Units                m_VoxelCost{};
  double               m_CostUnit{};
  std::array<Units, 3> m_Weights{};
  /** How many voxels along each axis count as nearby. */
  std::array<int, 3> m_Reach{};
  SparseFlow         m_Flow;
};
} // namespace itk::lot

#endif
