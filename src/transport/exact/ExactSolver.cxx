#include "transport/exact/ExactSolver.h"

#include "base/Error.h"
#include "transport/exact/ExactProblem.h"
#include "transport/smooth/SmoothSolver.h"

#include <cmath>

namespace itk::lot
{
namespace
{
std::size_t
CheckSize(const Density & density, std::size_t others)
{
  const std::size_t voxels =
    others + std::count_if(density.mass.begin(), density.mass.end(), [](float mass) { return mass > 0; });
  if (voxels > MostExactVoxels)
  {
    Fail("the exact solver takes at most ",
         MostExactVoxels,
         " voxels with mass in the two images together, and these have at least ",
         voxels,
         "; use the smooth solver, which is the default");
  }
  return voxels;
}

/** The masses as the integers will have them, so that the seed also suits the faintest voxels. */
Density
RaiseToOneUnit(Density density)
{
  for (float & mass : density.mass)
  {
    mass = mass > 0 ? std::max(mass, 1 / static_cast<float>(TotalUnits)) : 0;
  }
  return density;
}

/** A solved problem in physical terms. */
class Solution
{
public:
  explicit Solution(const ExactProblem & problem)
    : m_Problem(problem)
    , m_Sides(problem.GetSides())
  {
    const Grid & grid = m_Sides[0].grid;
    const Triple corner = Invert(IndexToWorld(grid))(IndexToWorld(m_Sides[1].grid)(ToPoint(m_Sides[1].support.start)));
    for (std::size_t axis = 0; axis < grid.dimension; ++axis)
    {
      m_Weights[axis] = grid.spacing[axis] * grid.spacing[axis];
      m_Shift[axis] = corner[axis] - ToPoint(m_Sides[0].support.start)[axis];
    }
  }

  TransportMap
  ToMap() const
  {
    const Grid & grid = m_Sides[0].grid;
    auto         plan = std::make_shared<TransportPlan>();
    plan->templateGrid = grid;
    plan->targetGrid = m_Sides[1].grid;
    const Affine        toWorld{ IndexToWorld(grid).linear, {} };
    const std::size_t   voxels = CountVoxels(grid.size);
    std::vector<double> sent(voxels);
    std::vector<double> moments(grid.dimension * voxels);
    for (const SparseFlow::Arc & arc : m_Problem.GetFlow().arcs)
    {
      if (arc.flow > 0)
      {
        const auto [from, to, mass] = plan->entries.emplace_back(TransportPlan::Entry{
          m_Sides[0].Voxel(arc.ends[0]), m_Sides[1].Voxel(arc.ends[1]), static_cast<double>(arc.flow) / TotalUnits });
        const Triple step = Step(arc);
        sent[from] += mass;
        for (std::size_t axis = 0; axis < grid.dimension; ++axis)
        {
          plan->cost += mass * m_Weights[axis] * step[axis] * step[axis];
          moments[axis * voxels + from] += mass * toWorld(step)[axis];
        }
      }
    }
    plan->dualityGap = std::abs(plan->cost - Certify(*plan));

    TransportMap map{ std::vector<float>(moments.size()), {}, plan };
    for (std::size_t at = 0; at < moments.size(); ++at)
    {
      map.field[at] = sent[at % voxels] > 0 ? static_cast<float>(moments[at] / sent[at % voxels]) : 0;
    }
    map.summary.squaredDistance = plan->cost;
    map.summary.dualityGap = plan->dualityGap;
    return map;
  }

private:
  /** In voxels. */
  Triple
  Step(const SparseFlow::Arc & arc) const
  {
    Triple step = m_Shift;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      step[axis] += m_Sides[1].indices[arc.ends[1]][axis] - m_Sides[0].indices[arc.ends[0]][axis];
    }
    return step;
  }

  /** Stores potentials that are feasible for the unrounded costs, and returns their bound for the unrounded masses. */
  double
  Certify(TransportPlan & plan) const
  {
    const std::vector<Units> &         integers = m_Problem.GetFlow().potentials[1];
    std::array<std::vector<double>, 2> potentials;
    for (const Units potential : integers)
    {
      potentials[1].push_back(static_cast<double>(potential - integers[0]) * m_Problem.GetCostUnit());
    }
    for (const Nearest<double> & nearest : m_Sides[0].Transform(m_Sides[1], potentials[1], m_Weights))
    {
      potentials[0].push_back(nearest.value);
    }

    double bound = 0;
    for (std::size_t side = 0; side < 2; ++side)
    {
      std::vector<double> & stored = side == 0 ? plan.templatePotential : plan.targetPotential;
      stored.assign(CountVoxels(m_Sides[side].grid.size), NAN);
      for (std::size_t node = 0; node < potentials[side].size(); ++node)
      {
        // The shift between the boxes adds a term to the cost that is linear in each end.
        double potential = potentials[side][node];
        for (std::size_t axis = 0; axis < 3; ++axis)
        {
          const int index = m_Sides[side].indices[node][axis];
          potential += m_Weights[axis] * m_Shift[axis] * (side == 0 ? m_Shift[axis] - 2 * index : 2 * index);
        }
        stored[m_Sides[side].Voxel(node)] = potential;
        bound += m_Sides[side].masses[node] * potential;
      }
    }
    return bound;
  }

  const ExactProblem &             m_Problem;
  const std::array<ExactSide, 2> & m_Sides;
  Triple                           m_Weights{};
  /** From the corner of the source's box to the target's, in voxels. */
  Triple m_Shift{};
};

class ExactSolver : public Solver
{
public:
  ExactSolver(const Density & source, const Execution & execution)
    : m_Source(source)
    , m_Voxels(CheckSize(source, 0))
    , m_Raised(RaiseToOneUnit(source))
    , m_Smooth(m_Raised, std::pow(LargestSpacing(source.grid), 2), MapOptions(), execution)
  {}

  TransportMap
  Solve(const Density & target, const Execution & execution) const override
  {
    CheckSize(target, m_Voxels);
    ExactProblem       problem(m_Source, target);
    const unsigned int rounds =
      problem.Solve(m_Smooth.FindPotential(RaiseToOneUnit(target), execution.Stage(0, 0.05)), execution.Stage(0.05, 1));
    TransportMap map = Solution(problem).ToMap();
    map.summary.evaluations = rounds;
    return map;
  }

private:
  const Density & m_Source;
  std::size_t     m_Voxels;
  Density         m_Raised;
  SmoothSolver    m_Smooth;
};
} // namespace

std::unique_ptr<const Solver>
MakeExactSolver(const Density & source, const Execution & execution)
{
  return std::make_unique<ExactSolver>(source, execution);
}
} // namespace itk::lot
