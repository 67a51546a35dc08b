#include "transport/smooth/SmoothSolver.h"

#include "base/Chunks.h"
#include "base/Error.h"
#include "base/VectorKernels.h"
#include "grid/Geometry.h"
#include "transport/smooth/WideKernels.h"

#include <cmath>

namespace itk::lot
{
namespace
{
constexpr std::size_t CoarsestSide = 8;

std::size_t
LongestSide(const Shape & shape)
{
  return *std::max_element(shape.begin(), shape.end());
}

/** Adds the physical displacement along one axis of the lattice to a field on the source's whole grid. The shifts are
 * from indices in the source's box to indices in the target's, whose corners are `offset` apart along that world axis.
 */
void
AddShifts(const float *        shifts,
          std::size_t          axis,
          double               offset,
          const Density &      source,
          const Support &      box,
          std::vector<float> & field,
          const Execution &    execution)
{
  const Matrix3 toWorld = IndexToWorld(source.grid).linear;
  for (std::size_t component = 0; component < source.grid.dimension; ++component)
  {
    const auto weight = static_cast<float>(toWorld[component][axis]);
    const auto constant = static_cast<float>(component == axis ? offset : 0);
    execution.ForVoxels(source.mass.size()).ForEach(weight != 0 || constant != 0 ? box.size[2] : 0, [&](std::size_t z) {
      for (std::size_t y = 0; y < box.size[1]; ++y)
      {
        const std::size_t inGrid = ToOffset(source.grid.size, { box.start[0], box.start[1] + y, box.start[2] + z });
        const float *     along = shifts + ToOffset(box.size, { 0, y, z });
        const float *     mass = &source.mass[inGrid];
        float *           out = &field[component * source.mass.size() + inGrid];
        for (std::size_t x = 0; x < box.size[0]; ++x)
        {
          const float displacement = constant + weight * along[x];
          out[x] += mass[x] > 0 ? displacement : 0;
        }
      }
    });
  }
}
} // namespace

SmoothSolver::SmoothSolver(const Density &    source,
                           double             epsilon,
                           const MapOptions & options,
                           const Execution &  execution)
  : m_Source(source)
  , m_Options(options)
  , m_Dimension(source.grid.dimension)
  , m_Support(FindSupport(source))
{
  const Triple & spacing = source.grid.spacing;
  for (std::size_t axis = 0; axis < m_Dimension; ++axis)
  {
    m_Decay[axis] = spacing[axis] * spacing[axis] / epsilon;
  }

  std::size_t levels = 1;
  for (std::size_t side = LongestSide(m_Support.size); side > CoarsestSide; side = (side + 1) / 2)
  {
    ++levels;
  }
  m_Sources.resize(levels);
  m_Levels.resize(levels);
  BuildPyramid(source, m_Support, m_Sources);

  const auto workspace = BorrowWorkspace();
  SemiDual & problem = workspace->problem;
  for (std::size_t level = levels; level-- > 0;)
  {
    const Shape & shape = m_Sources[level].shape;
    problem.SolveAtRest(m_Sources[level], execution);
    for (std::size_t axis = 0; axis < m_Dimension; ++axis)
    {
      m_Levels[level].doubling.push_back(MakeDoubling(axis, shape[axis]));
      if (level == 0)
      {
        std::swap(m_RestDestinations[axis], problem.FindDestinations(shape, shape, axis, execution));
      }
    }
    std::swap(m_Levels[level].scaling, problem.GetScaling());
    if (level > 0)
    {
      std::swap(m_Levels[level].sums, problem.GetSums());
    }
  }
}

std::shared_ptr<SmoothSolver::Workspace>
SmoothSolver::BorrowWorkspace() const
{
  const std::lock_guard lock(m_PoolMutex);
  if (m_Pool.empty())
  {
    m_Pool.push_back(std::make_unique<Workspace>(
      Workspace{ { m_Decay, LongestSide(m_Support.size) }, std::vector<MassBox>(m_Levels.size()), {}, {} }));
  }
  Workspace * workspace = m_Pool.back().release();
  m_Pool.pop_back();
  return { workspace, [this](Workspace * returned) {
            const std::lock_guard returnLock(m_PoolMutex);
            m_Pool.emplace_back(returned);
          } };
}

const float *
SmoothSolver::CarryUp(std::size_t level, Workspace & workspace, const Execution & execution) const
{
  Shape shape = m_Sources[level].shape;
  workspace.moving.Resize(CountVoxels(shape));
  ForEachChunk(CountVoxels(shape), execution, [&](std::size_t at, std::size_t count) {
    WideLogRatio(m_Levels[level].sums.Data(at), workspace.problem.GetSums().Data(at), workspace.moving.Data(at), count);
  });
  const float * moving = workspace.moving.Data();
  for (const AxisOperator & doubling : m_Levels[level - 1].doubling)
  {
    moving = workspace.chain.Apply(doubling, moving, shape, execution);
  }
  return moving;
}

MapSummary
SmoothSolver::SolveLevels(const Density &   target,
                          const Support &   support,
                          Workspace &       workspace,
                          const Execution & execution) const
{
  BuildPyramid(target, support, workspace.targets);
  MapSummary    summary;
  const float * moving = nullptr;
  for (std::size_t level = m_Levels.size(); level-- > 0;)
  {
    // Halving the voxels doubles every distance, and the potential goes with its square.
    constexpr float growth = 4;
    const double    share = 1.0 / static_cast<double>(1U << (2 * level));
    summary = workspace.problem.Solve(m_Sources[level],
                                      workspace.targets[level],
                                      { m_Levels[level].scaling, moving, growth },
                                      m_Options,
                                      execution.Stage(share / 4, share));
    moving = level > 0 ? CarryUp(level, workspace, execution) : nullptr;
  }
  return summary;
}

TransportMap
SmoothSolver::Solve(const Density & target, const Execution & execution) const
{
  const Support support = FindSupport(target);

  const auto       workspace = BorrowWorkspace();
  const MapSummary summary = SolveLevels(target, support, *workspace, execution.Stage(0, 0.85));
  if (!(summary.marginalError <= m_Options.tolerance))
  {
    Fail("the transport did not converge: after ",
         summary.evaluations,
         " evaluations, ",
         summary.marginalError,
         " of the mass is misplaced, where the tolerance is ",
         m_Options.tolerance,
         "; raise max-evaluations or blur");
  }

  const Triple from = IndexToWorld(m_Source.grid)(ToPoint(m_Support.start));
  const Triple to = IndexToWorld(target.grid)(ToPoint(support.start));
  TransportMap map{ std::vector<float>(m_Dimension * m_Source.mass.size()), summary, nullptr };
  for (std::size_t axis = 0; axis < m_Dimension; ++axis)
  {
    const Buffer<float> & shifts = workspace->problem.FindDestinations(m_Support.size, support.size, axis, execution);
    ForEachChunk(shifts.Size(), execution, [&](std::size_t at, std::size_t count) {
      AddScaled(shifts.Data(at), -1, m_RestDestinations[axis].Data(at), count);
    });
    AddShifts(shifts.Data(), axis, to[axis] - from[axis], m_Source, m_Support, map.field, execution);
  }
  map.summary.squaredDistance = MeasureEnergy(m_Source, map.field);
  return map;
}

std::vector<double>
SmoothSolver::FindPotential(const Density & target, const Execution & execution) const
{
  const Support support = FindSupport(target);
  const auto    workspace = BorrowWorkspace();
  SolveLevels(target, support, *workspace, execution);
  const WideSpan      scaling = workspace->problem.GetScaling().Data();
  const float *       mass = workspace->targets[0].mass.Data();
  std::vector<double> potential(CountVoxels(support.size));
  for (std::size_t voxel = 0; voxel < potential.size(); ++voxel)
  {
    if (mass[voxel] > 0)
    {
      potential[voxel] = scaling.exponent[voxel] * std::log(2.0) + std::log(scaling.mantissa[voxel] / mass[voxel]);
    }
  }
  return potential;
}
} // namespace itk::lot
