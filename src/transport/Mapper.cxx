#include "transport/Mapper.h"

#include "base/Error.h"
#include "grid/Geometry.h"
#include "grid/Pushforward.h"
#include "transport/exact/ExactSolver.h"
#include "transport/smooth/Epsilon.h"
#include "transport/smooth/SmoothSolver.h"

#include <cmath>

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

/** Carries a field to another grid over the same mass, as the mean displacement of the mass in each voxel. */
std::vector<float>
CarryField(const std::vector<float> & field, const Density & from, const Density & to, const Execution & execution)
{
  const auto regrid = [&](const Density & density) {
    return Regrid(density, to.grid, execution, {}, Profile::Flat).mass;
  };
  const std::vector<float> mass = regrid(from);
  std::vector<float>       carried(to.grid.dimension * mass.size());
  Density                  momentum = from;
  for (std::size_t axis = 0; axis < to.grid.dimension; ++axis)
  {
    // Only masses can be regridded, so the displacements are made positive for the trip.
    const float * component = &field[axis * from.mass.size()];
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
  return carried;
}

} // namespace

Mapper::Mapper(const Density & templateDensity, const MapOptions & options, const Execution & execution)
  : m_Template(templateDensity)
  , m_Regridded(RegridForSolver(templateDensity, options, execution))
  , m_Source(m_Regridded ? *m_Regridded : templateDensity)
  , m_Solver(options.solver == SolverKind::Exact
               ? MakeExactSolver(m_Source, execution)
               : std::make_unique<const SmoothSolver>(m_Source,
                                                      FindEpsilon(templateDensity.grid, options),
                                                      options,
                                                      execution))
{}

TransportMap
Mapper::Map(const Density & target, const Execution & execution) const
{
  if (target.grid.dimension != m_Source.grid.dimension)
  {
    Fail("a ", target.grid.dimension, "D image cannot be mapped from a ", m_Source.grid.dimension, "D template");
  }
  const Grid lattice = Covering(target.grid, m_Source.grid);
  Concerning("the target, at the template's voxel size", [&] { CheckGrid(lattice); });
  TransportMap map = IsSameGrid(target.grid, lattice) ? m_Solver->Solve(target, execution)
                                                      : m_Solver->Solve(Regrid(target, lattice, execution), execution);
  if (m_Regridded)
  {
    map.field = CarryField(map.field, m_Source, m_Template, execution);
    if (!map.plan)
    {
      map.summary.squaredDistance = MeasureEnergy(m_Template, map.field);
    }
  }
  return map;
}

} // namespace itk::lot
