#include "transport/Mapper.h"

#include "transport/Error.h"
#include "transport/Geometry.h"
#include "transport/Pushforward.h"
#include "transport/SmoothSolver.h"

namespace itk::lot
{
namespace
{
std::unique_ptr<const Density>
StraightenIfSheared(const Density & density, const Execution & execution)
{
  return HasRightAngles(density.grid) ? nullptr
                                      : std::make_unique<Density>(Regrid(density, Straighten(density.grid), execution));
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

/** Turns shifts between two boxes into physical displacements on the source's whole grid. */
std::vector<float>
ToField(const Shifts &    shifts,
        const Density &   source,
        const Support &   from,
        const Grid &      targetGrid,
        const Support &   to,
        const Execution & execution)
{
  const Affine       toWorld = IndexToWorld(source.grid);
  const Triple       fromCorner = toWorld(ToPoint(from.start));
  const Triple       toCorner = IndexToWorld(targetGrid)(ToPoint(to.start));
  const std::size_t  dimension = source.grid.dimension;
  const Shape        strides = Strides(source.grid.size);
  std::vector<float> field(dimension * source.mass.size());
  execution.ForVoxels(source.mass.size()).ForEach(dimension * from.size[2], [&](std::size_t task) {
    const std::size_t component = task % dimension;
    const std::size_t z = task / dimension;
    const auto        offset = static_cast<float>(toCorner[component] - fromCorner[component]);
    const Triple &    row = toWorld.linear[component];
    const std::array  weights{ static_cast<float>(row[0]),
                              static_cast<float>(row[1]),
                              dimension == 3 ? static_cast<float>(row[2]) : 0.0F };
    for (std::size_t y = 0; y < from.size[1]; ++y)
    {
      const std::size_t inBox = (z * from.size[1] + y) * from.size[0];
      const std::size_t inGrid = from.start[0] + (from.start[1] + y) * strides[1] + (from.start[2] + z) * strides[2];
      const std::array  along{ shifts[0].Data(inBox), shifts[1].Data(inBox), shifts[dimension - 1].Data(inBox) };
      const float *     mass = &source.mass[inGrid];
      float *           out = &field[component * source.mass.size() + inGrid];
      for (std::size_t x = 0; x < from.size[0]; ++x)
      {
        const float displacement =
          offset + weights[0] * along[0][x] + weights[1] * along[1][x] + weights[2] * along[2][x];
        out[x] = mass[x] > 0 ? displacement : 0;
      }
    }
  });
  return field;
}
} // namespace

Mapper::Mapper(const Density & reference, const MapOptions & options, const Execution & execution)
  : m_Reference(reference)
  , m_Straightened(StraightenIfSheared(reference, execution))
  , m_Source(m_Straightened ? *m_Straightened : reference)
  , m_Smooth(std::make_shared<SmoothSolver>(m_Source, options, execution))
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
  TransportMap map = IsSameGrid(target.grid, lattice) ? MapOnLattice(target, execution)
                                                      : MapOnLattice(Regrid(target, lattice, execution), execution);
  if (m_Straightened)
  {
    map.field = CarryField(map.field, m_Source, m_Reference, execution);
  }
  return map;
}

TransportMap
Mapper::MapOnLattice(const Density & target, const Execution & execution) const
{
  const Support support = FindSupport(target);
  Shifts        shifts;
  TransportMap  map;
  map.summary = m_Smooth->Solve(target, support, shifts, execution);
  map.field = ToField(shifts, m_Source, m_Smooth->GetSupport(), target.grid, support, execution);
  map.summary.squaredDistance = InnerProduct(m_Source, map.field.data(), map.field.data());
  return map;
}
} // namespace itk::lot
