#include "transport/exact/ExactProblem.h"

#include "base/Error.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace itk::lot
{
namespace
{
/** No arc costs more, and no round moves a potential by more than a few times this. With the limit on rounds, every
 * sum stays within 63 bits. */
constexpr int          CostBits = 48;
constexpr unsigned int MostRounds = 1000;

std::vector<Units>
ToUnits(const std::vector<double> & masses)
{
  std::vector<Units> units(masses.size());
  std::ranges::transform(
    masses, units.begin(), [](double mass) { return std::max<Units>(1, std::llround(mass * TotalUnits)); });
  *std::ranges::max_element(units) += TotalUnits - std::accumulate(units.begin(), units.end(), Units{});
  return units;
}
} // namespace

ExactProblem::ExactProblem(const Density & source, const Density & target)
  : m_Sides{ ExactSide(source), ExactSide(target) }
{
  double longest = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    longest += std::pow(std::max(m_Sides[0].support.size[axis], m_Sides[1].support.size[axis]), 2);
  }
  m_VoxelCost = Units{ 1 } << std::min(36, CostBits - 1 - std::ilogb(longest));
  const Triple & spacing = source.grid.spacing;
  const double   largest = *std::max_element(spacing.begin(), spacing.begin() + source.grid.dimension);
  m_CostUnit = largest * largest / static_cast<double>(m_VoxelCost);
  for (std::size_t axis = 0; axis < source.grid.dimension; ++axis)
  {
    m_Weights[axis] = std::max<Units>(1, std::llround(spacing[axis] * spacing[axis] / m_CostUnit));
    m_Reach[axis] = static_cast<int>(std::min(2 * largest / spacing[axis], 3.0));
  }
  for (std::size_t side = 0; side < 2; ++side)
  {
    m_Flow.unsent[side] = ToUnits(m_Sides[side].masses);
    m_Flow.potentials[side].resize(m_Sides[side].masses.size());
  }
}

unsigned int
ExactProblem::Solve(const std::vector<double> & potential, const Execution & execution)
{
  const std::vector<std::int32_t> & offsets = m_Sides[1].offsets;
  std::ranges::transform(offsets, m_Flow.potentials[1].begin(), [&](std::int32_t offset) {
    return std::llround((potential[offset] - potential[offsets[0]]) * static_cast<double>(m_VoxelCost));
  });
  // This slack nearly always holds the optimal plan, and a second round can cost almost as much as the first.
  const Units slack = (m_Sides[0].grid.dimension == 2 ? 3 : 2) * m_VoxelCost;
  for (std::size_t side = 0; side < 2; ++side)
  {
    const auto nearest = Transform(side);
    for (std::size_t node = 0; node < nearest.size(); ++node)
    {
      AddArcs(side, node, nearest[node], slack);
      m_Flow.potentials[side][node] = nearest[node].value;
    }
  }

  Units toll = 1024 * m_VoxelCost;
  for (unsigned int round = 1; round <= MostRounds; ++round)
  {
    execution.Report(1 - std::pow(0.5, round - 1));
    RemoveRepeatedArcs();
    const bool isComplete = m_Flow.Improve(toll);
    if (!AddViolatedArcs(0) && isComplete)
    {
      return round;
    }
    AddViolatedArcs(1);
    toll = isComplete ? toll : std::min(4 * toll, Units{ 1 } << CostBits);
  }
  Fail("the exact solver did not converge in ", MostRounds, " rounds; use the smooth solver");
}

std::vector<Nearest<Units>>
ExactProblem::Transform(std::size_t side) const
{
  return m_Sides[side].Transform(m_Sides[1 - side], m_Flow.potentials[1 - side], m_Weights);
}

void
ExactProblem::AddArcs(std::size_t side, std::size_t node, const Nearest<Units> & best, Units slack)
{
  const ExactSide & other = m_Sides[1 - side];
  const Shape       strides = Strides(other.support.size);
  std::size_t       corner = 0;
  Shape             window{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const int         centre = other.indices[best.tag][axis];
    const std::size_t start = std::max(0, centre - m_Reach[axis]);
    window[axis] = std::min<std::size_t>(centre + m_Reach[axis] + 1, other.support.size[axis]) - start;
    corner += start * strides[axis];
  }
  ForEachVoxel(window, [&](std::size_t, const Shape & step) {
    SparseFlow::Arc    arc{};
    const std::int32_t partner = arc.ends[1 - side] =
      other.nodes[corner + step[0] + step[1] * strides[1] + step[2] * strides[2]];
    if (partner >= 0)
    {
      arc.ends[side] = static_cast<std::int32_t>(node);
      arc.cost = QuadraticCost(m_Weights, m_Sides[side].indices[node], other.indices[partner]);
      if (arc.cost - m_Flow.potentials[1 - side][partner] <= best.value + slack)
      {
        m_Flow.arcs.push_back(arc);
      }
    }
  });
}

bool
ExactProblem::AddViolatedArcs(std::size_t side)
{
  const std::size_t before = m_Flow.arcs.size();
  const auto        nearest = Transform(side);
  for (std::size_t node = 0; node < nearest.size(); ++node)
  {
    if (nearest[node].value < m_Flow.potentials[side][node])
    {
      AddArcs(side, node, nearest[node], 2 * m_VoxelCost);
    }
  }
  return m_Flow.arcs.size() > before;
}

void
ExactProblem::RemoveRepeatedArcs()
{
  auto & arcs = m_Flow.arcs;
  // Of two copies, the one with flow comes first, and stays.
  std::ranges::sort(arcs, [](const auto & first, const auto & second) {
    return std::tie(first.ends[0], first.ends[1], second.flow) < std::tie(second.ends[0], second.ends[1], first.flow);
  });
  arcs.erase(
    std::ranges::unique(arcs, [](const auto & first, const auto & second) { return first.ends == second.ends; })
      .begin(),
    arcs.end());
}
} // namespace itk::lot
