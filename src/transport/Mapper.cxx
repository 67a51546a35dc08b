#include "transport/Mapper.h"

#include "base/Chunks.h"
#include "base/Error.h"
#include "base/VectorKernels.h"
#include "grid/Geometry.h"
#include "grid/Pushforward.h"
#include "transport/exact/ExactSolver.h"
#include "transport/smooth/Epsilon.h"
#include "transport/smooth/SmoothSolver.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace itk::lot
{
namespace
{
double
FindEpsilon(const Grid & grid, const MapOptions & options)
{
  return options.blur * std::pow(FindBlurSide(grid), 2);
}

/** Null if the solver can work on the template's own grid. */
std::unique_ptr<const Density>
RegridForSolver(const Density & density, const MapOptions & options, const Execution & execution)
{
  Grid grid = Straighten(density.grid);
  if (options.solver == SolverKind::Smooth)
  {
    grid = SplitThickVoxels(grid, FindEpsilon(density.grid, options));
    Concerning("the blur is too small for the longest side of these voxels; check the spacing, or raise the blur",
               [&] { CheckGrid(grid); });
  }
  return IsSameGrid(grid, density.grid) ? nullptr : std::make_unique<Density>(Regrid(density, grid, execution));
}

/** The grid with the lattice's spacing, axes and voxel centres that covers a region. */
Grid
CoveringOnLattice(const Grid & region, const Grid & lattice)
{
  Grid         covering = Covering(region, lattice);
  const Triple corner = IndexToIndex(covering, lattice).offset;
  Triple       first{};
  for (std::size_t axis = 0; axis < lattice.dimension; ++axis)
  {
    first[axis] = std::floor(corner[axis]);
    covering.size[axis] += first[axis] == corner[axis] ? 0 : 1;
  }
  covering.origin = IndexToWorld(lattice)(first);
  return covering;
}

/** Carries a map to another grid over the same mass. Each voxel takes the mean growth of the mass in it, and the mean
 * displacement of that mass once grown. */
void
CarryMap(TransportMap & map, Density from, const Density & to, const Execution & execution)
{
  const auto regrid = [&](const Density & density) {
    return Regrid(density, to.grid, execution, {}, Profile::Flat).mass;
  };
  std::vector<float> mass = regrid(from);
  if (!map.growth.empty())
  {
    std::transform(from.mass.begin(), from.mass.end(), map.growth.begin(), from.mass.begin(), std::multiplies<>());
    const std::vector<float> before = std::exchange(mass, regrid(from));
    map.growth.resize(mass.size());
    for (std::size_t voxel = 0; voxel < mass.size(); ++voxel)
    {
      map.growth[voxel] = to.mass[voxel] > 0 && before[voxel] > 0 ? mass[voxel] / before[voxel] : 1;
    }
  }
  std::vector<float> carried(to.grid.dimension * mass.size());
  Density            momentum = from;
  for (std::size_t axis = 0; axis < to.grid.dimension; ++axis)
  {
    // Only masses can be regridded, so the displacements are made positive for the trip.
    const float * component = &map.field[axis * from.mass.size()];
    const float   least = *std::min_element(component, component + from.mass.size()) - 1;
    std::transform(
      from.mass.begin(), from.mass.end(), component, momentum.mass.begin(), [least](float weight, float displacement) {
        return weight * (displacement - least);
      });
    const std::vector<float> sums = regrid(momentum);
    for (std::size_t voxel = 0; voxel < mass.size(); ++voxel)
    {
      carried[axis * mass.size() + voxel] =
        to.mass[voxel] > 0 && mass[voxel] > 0 ? least + sums[voxel] / mass[voxel] : 0;
    }
  }
  map.field = std::move(carried);
}

/** Scales the growth, and returns the map's squared length. Mass that has all but vanished is left where it is, since
 * the plan would send its last trace to the nearest target, however far. */
double
FinishGrowth(TransportMap &    map,
             const Density &   templateDensity,
             double            scale,
             double            reach,
             const Execution & execution)
{
  constexpr float   vanishingRoot = 0.03F;
  const std::size_t voxels = templateDensity.mass.size();
  return SumOverChunks(voxels, execution, [&](std::size_t at, std::size_t count) {
    const float *                mass = &templateDensity.mass[at];
    float *                      growth = &map.growth[at];
    std::array<float, ChunkSize> shares;
    std::array<float, ChunkSize> rises;
    std::array<float, ChunkSize> grown;
    for (std::size_t voxel = 0; voxel < count; ++voxel)
    {
      shares[voxel] = std::min(1.0F, std::sqrt(growth[voxel]) / vanishingRoot);
      growth[voxel] *= static_cast<float>(scale);
      rises[voxel] = std::sqrt(growth[voxel]) - 1;
      grown[voxel] = mass[voxel] * growth[voxel];
    }
    double sum = reach * reach * WeightedDot(mass, rises.data(), rises.data(), count);
    for (std::size_t first = at; first < map.field.size(); first += voxels)
    {
      float * component = &map.field[first];
      std::transform(component, component + count, shares.begin(), component, std::multiplies<>());
      sum += WeightedDot(grown.data(), component, component, count);
    }
    return sum;
  });
}
} // namespace

Mapper::Mapper(const Density & templateDensity, const MapOptions & options, const Execution & execution)
  : m_Options(ResolveReach(options, templateDensity))
  , m_Template(templateDensity)
  , m_Regridded(RegridForSolver(templateDensity, options, execution))
  , m_Source(m_Regridded ? *m_Regridded : templateDensity)
  , m_Solver(options.solver == SolverKind::Exact
               ? MakeExactSolver(m_Source, execution)
               : std::make_unique<const SmoothSolver>(m_Source,
                                                      FindEpsilon(templateDensity.grid, options),
                                                      m_Options,
                                                      execution))
{
  if (m_Options.reach != NoReach)
  {
    m_OwnRemoteVoxels = m_Vicinity.emplace(templateDensity, m_Options.reach).FindRemoteVoxels(templateDensity.grid);
  }
}

TransportMap
Mapper::Map(const Density & target, const Execution & execution, double totalRatio) const
{
  if (target.grid.dimension != m_Source.grid.dimension)
  {
    Fail("a ", target.grid.dimension, "D image cannot be mapped from a ", m_Source.grid.dimension, "D template");
  }
  if (!m_Vicinity)
  {
    TransportMap map = Solve(target, execution);
    map.summary.squaredDistance = map.plan ? map.plan->cost : MeasureEnergy(m_Template, map.field);
    return map;
  }

  std::vector<float> newMass = FindNewMass(target);
  TransportMap       map;
  double             oldShare = 1;
  if (newMass.empty())
  {
    map = Solve(target, execution);
  }
  else
  {
    Raster old{ target.grid, target.mass };
    AddScaled(old.values.data(), -1, newMass.data(), newMass.size());
    oldShare = std::reduce(old.values.begin(), old.values.end(), 0.0);
    map = oldShare > 0
            ? Solve(ToDensity(std::move(old)), execution)
            : TransportMap{ std::vector<float>(target.grid.dimension * m_Template.mass.size()), {}, nullptr };
    std::ranges::transform(
      newMass, newMass.begin(), [totalRatio](float mass) { return static_cast<float>(totalRatio * mass); });
  }
  const double reach = m_Options.reach;
  map.growth.resize(m_Template.mass.size(), 1);
  map.newMass = std::move(newMass);
  map.summary.reach = reach;
  map.summary.squaredDistance = FinishGrowth(map, m_Template, totalRatio * oldShare, reach, execution) +
                                reach * reach * std::reduce(map.newMass.begin(), map.newMass.end(), 0.0);
  return map;
}

TransportMap
Mapper::Solve(const Density & target, const Execution & execution) const
{
  const Grid lattice = (m_Vicinity ? CoveringOnLattice : Covering)(target.grid, m_Source.grid);
  Concerning("the target, at the template's voxel size", [&] { CheckGrid(lattice); });
  TransportMap map = IsSameGrid(target.grid, lattice) ? m_Solver->Solve(target, execution)
                                                      : m_Solver->Solve(Regrid(target, lattice, execution), execution);
  if (m_Regridded)
  {
    CarryMap(map, m_Source, m_Template, execution);
  }
  return map;
}

std::vector<float>
Mapper::FindNewMass(const Density & target) const
{
  const bool               isOwnGrid = IsSameGrid(target.grid, m_Template.grid);
  std::vector<std::size_t> others;
  std::vector<float>       regridded;
  if (!isOwnGrid)
  {
    others = m_Vicinity->FindRemoteVoxels(target.grid);
    regridded = RegridInside(m_Template, target.grid, {}, {}, Profile::Flat).mass;
  }
  const std::vector<float> & own = isOwnGrid ? m_Template.mass : regridded;
  std::vector<float>         newMass;
  for (const std::size_t voxel : isOwnGrid ? m_OwnRemoteVoxels : others)
  {
    if (target.mass[voxel] > own[voxel])
    {
      newMass.resize(target.mass.size());
      newMass[voxel] = target.mass[voxel] - own[voxel];
    }
  }
  return newMass;
}
} // namespace itk::lot
