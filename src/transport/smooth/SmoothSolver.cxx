#include "transport/smooth/SmoothSolver.h"

#include "base/Chunks.h"
#include "base/Error.h"
#include "base/VectorKernels.h"
#include "grid/Geometry.h"
#include "transport/smooth/WideKernels.h"

#include "itkMath.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
constexpr std::size_t CoarsestSide = 8;
/** Levels whose voxels are over half the reach add nothing. */
constexpr float CoarsestSlack = 0.25F;
/** A reach of this many times the image's extent is infinite as far as single precision can tell. */
constexpr double BalancedReach = 300;
/** The reach is then a tenth of a voxel, and nothing moves any more. */
constexpr double MostSlack = 100;

/** At rest, u K u is the mass, so u is about the mass over the root of its Gaussian sum. */
float
FindRestLevel(const MassBox & masses, const Triple & decay)
{
  double typicalSum = Dot(masses.mass.Data(), masses.mass.Data(), masses.mass.Size());
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    typicalSum *= std::min(std::sqrt(itk::Math::pi / decay[axis]), static_cast<double>(masses.shape[axis]));
  }
  return static_cast<float>(-std::log2(typicalSum) / 2);
}

std::size_t
LongestSide(const Shape & shape)
{
  return *std::ranges::max_element(shape);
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

  const double extent = LargestSpacing(source.grid) * static_cast<double>(LongestSide(source.grid.size));
  const double slack = options.reach < BalancedReach * extent ? epsilon / (options.reach * options.reach) : 0;
  m_DeliversExactly = options.reach < extent;
  // Exact delivery misplaces nothing, and leaves the error in the growth, where twice as much still does not show.
  m_Options.tolerance *= m_DeliversExactly ? 2 : 1;
  m_Levels.emplace_back().slack.value = static_cast<float>(std::min(slack, MostSlack));
  for (std::size_t side = LongestSide(m_Support.size);
       side > CoarsestSide && m_Levels.back().slack.value < CoarsestSlack;
       side = (side + 1) / 2)
  {
    const float finer = m_Levels.back().slack.value;
    m_Levels.emplace_back().slack.value = 4 * finer;
  }
  m_Sources.resize(m_Levels.size());
  BuildPyramid(source, m_Support, {}, m_Sources);

  const auto workspace = BorrowWorkspace();
  SemiDual & semiDual = workspace->semiDual;
  for (std::size_t index = m_Levels.size(); index-- > 0;)
  {
    Level &         level = m_Levels[index];
    const MassBox & masses = m_Sources[index];
    level.slack.restLevel = slack > 0 ? FindRestLevel(masses, m_Decay) : 0;
    semiDual.SolveAtRest({ masses, masses, level.slack }, execution);
    for (std::size_t axis = 0; axis < m_Dimension; ++axis)
    {
      level.doubling.push_back(MakeDoubling(axis, masses.shape[axis]));
    }
    if (index > 0)
    {
      std::swap(level.scaling, semiDual.GetScaling());
      std::swap(level.sums, semiDual.GetSums());
    }
  }
  KeepBias(semiDual, execution);
}

void
SmoothSolver::KeepBias(SemiDual & semiDual, const Execution & execution)
{
  const SemiDual::Problem problem{ m_Sources[0], m_Sources[0], m_Levels[0].slack };
  if (problem.slack.value > 0)
  {
    std::swap(m_RestLogGrowth, semiDual.Deliver(problem, m_DeliversExactly, execution));
    std::swap(m_Levels[0].scaling, semiDual.GetSourceScaling());
  }
  for (std::size_t axis = 0; axis < m_Dimension; ++axis)
  {
    std::swap(m_RestDestinations[axis], semiDual.FindDestinations(problem, axis, execution));
  }
  if (problem.slack.value == 0)
  {
    std::swap(m_Levels[0].scaling, semiDual.GetScaling());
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
    WideLogRatio(
      m_Levels[level].sums.Data(at), workspace.semiDual.GetSums().Data(at), workspace.moving.Data(at), count);
  });
  const float * moving = workspace.moving.Data();
  for (const AxisOperator & doubling : m_Levels[level - 1].doubling)
  {
    moving = workspace.chain.Apply(doubling, moving, shape, execution);
  }
  return moving;
}

auto
SmoothSolver::Place(const Density & target) const -> Placement
{
  Placement placement{ FindSupport(target) };
  if (m_Levels[0].slack.value > 0)
  {
    const Triple corner = IndexToIndex(target.grid, m_Source.grid)(ToPoint(placement.support.start));
    const int    block = 1 << (m_Levels.size() - 1);
    for (std::size_t axis = 0; axis < m_Dimension; ++axis)
    {
      const auto offset = static_cast<int>(std::lround(corner[axis] - ToPoint(m_Support.start)[axis]));
      const int  padding = (offset % block + block) % block;
      placement.padding[axis] = padding;
      placement.offset[axis] = offset - padding;
    }
  }
  return placement;
}

SemiDual::Problem
SmoothSolver::PoseProblem(std::size_t level, const Placement & placement, const Workspace & workspace) const
{
  const int         block = 1 << level;
  const BoxOffset & offset = placement.offset;
  return { m_Sources[level],
           workspace.targets[level],
           m_Levels[level].slack,
           { offset[0] / block, offset[1] / block, offset[2] / block } };
}

MapSummary
SmoothSolver::SolveLevels(const Density &   target,
                          const Placement & placement,
                          Workspace &       workspace,
                          const Execution & execution) const
{
  BuildPyramid(target, placement.support, placement.padding, workspace.targets);
  MapSummary    summary;
  const float * moving = nullptr;
  float         factor = 0;
  for (std::size_t level = m_Levels.size(); level-- > 0;)
  {
    const double share = 1.0 / static_cast<double>(1U << (2 * level));
    summary = workspace.semiDual.Solve(PoseProblem(level, placement, workspace),
                                       { m_Levels[level].scaling, moving, factor },
                                       m_Options,
                                       execution.Stage(share / 4, share));
    moving = level > 0 ? CarryUp(level, workspace, execution) : nullptr;
    // Halving the voxels doubles every distance, and the potential goes with its square.
    factor = 4 * m_Levels[level].slack.GetDamping();
  }
  return summary;
}

std::vector<float>
SmoothSolver::FindGrowth(const SemiDual::Problem & problem, SemiDual & semiDual, const Execution & execution) const
{
  const Buffer<float> & factors = semiDual.Deliver(problem, m_DeliversExactly, execution);
  const double          total = SumOverChunks(factors.Size(), execution, [&](std::size_t at, std::size_t count) {
    RaiseTwo(factors.Data(at), m_RestLogGrowth.Data(at), factors.Data(at), count);
    return Dot(factors.Data(at), problem.source.mass.Data(at), count);
  });
  const auto            scale = static_cast<float>(1 / total);
  std::vector<float>    growth(m_Source.mass.size(), 1);
  const Shape &         start = m_Support.start;
  const Shape &         size = m_Support.size;
  ForEachVoxel({ 1, size[1], size[2] }, [&](std::size_t line, const Shape & index) {
    const float * from = factors.Data(line * size[0]);
    const float * mass = problem.source.mass.Data(line * size[0]);
    float *       to = &growth[ToOffset(m_Source.grid.size, { start[0], start[1] + index[1], start[2] + index[2] })];
    for (std::size_t x = 0; x < size[0]; ++x)
    {
      const float factor = scale * from[x];
      to[x] = mass[x] > 0 ? factor : 1;
    }
  });
  return growth;
}

TransportMap
SmoothSolver::Solve(const Density & target, const Execution & execution) const
{
  const Placement  placement = Place(target);
  const auto       workspace = BorrowWorkspace();
  const MapSummary summary = SolveLevels(target, placement, *workspace, execution.Stage(0, 0.85));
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

  const Triple start = ToPoint(placement.support.start);
  const Triple padding = ToPoint(placement.padding);
  const Triple from = IndexToWorld(m_Source.grid)(ToPoint(m_Support.start));
  const Triple to = IndexToWorld(target.grid)({ start[0] - padding[0], start[1] - padding[1], start[2] - padding[2] });
  const SemiDual::Problem problem = PoseProblem(0, placement, *workspace);
  TransportMap            map{ std::vector<float>(m_Dimension * m_Source.mass.size()), summary, nullptr };
  if (problem.slack.value > 0)
  {
    map.growth = FindGrowth(problem, workspace->semiDual, execution);
  }
  for (std::size_t axis = 0; axis < m_Dimension; ++axis)
  {
    const Buffer<float> & shifts = workspace->semiDual.FindDestinations(problem, axis, execution);
    ForEachChunk(shifts.Size(), execution, [&](std::size_t at, std::size_t count) {
      AddScaled(shifts.Data(at), -1, m_RestDestinations[axis].Data(at), count);
    });
    AddShifts(shifts.Data(), axis, to[axis] - from[axis], m_Source, m_Support, map.field, execution);
  }
  return map;
}

std::vector<double>
SmoothSolver::FindPotential(const Density & target, const Execution & execution) const
{
  const Placement placement = Place(target);
  const auto      workspace = BorrowWorkspace();
  SolveLevels(target, placement, *workspace, execution);
  const WideSpan      scaling = workspace->semiDual.GetScaling().Data();
  const float *       mass = workspace->targets[0].mass.Data();
  std::vector<double> potential(CountVoxels(placement.support.size));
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
