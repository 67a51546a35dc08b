#include "grid/Pushforward.h"

#include "base/Buffer.h"
#include "base/VectorKernels.h"
#include "grid/CellKernel.h"

#include <limits>
#include <numeric>

namespace itk::lot
{
namespace
{
/** Takes a voxel to base(index) + perField * field, in the destination's continuous indices. */
struct Motion
{
  Affine        base;
  const float * field{};
  Matrix3       perField{};
};

void
FillRow(const Density & density, const Motion & motion, const Shape & index, CellSlab & slab, std::size_t at)
{
  const Shape       strides = Strides(density.grid.size);
  const std::size_t from = index[1] * strides[1] + index[2] * strides[2];
  const auto        length = static_cast<int>(strides[1]);
  std::copy_n(&density.mass[from], length, &slab.mass[at]);
  const Triple start = motion.base(ToPoint(index));
  for (std::size_t k = 0; k < slab.dimension; ++k)
  {
    float *    position = &slab.position[k][at];
    const auto first = static_cast<float>(start[k]);
    const auto step = static_cast<float>(motion.base.linear[k][0]);
    for (int x = 0; x < length; ++x)
    {
      position[x] = first + step * static_cast<float>(x);
    }
    for (std::size_t axis = 0; motion.field != nullptr && axis < slab.dimension; ++axis)
    {
      const float * component = motion.field + axis * density.mass.size() + from;
      const auto    factor = static_cast<float>(motion.perField[k][axis]);
      // Far enough to be beyond any border, and near enough for squares to stay finite.
      constexpr float far = 1e6F;
      for (int x = 0; factor != 0 && x < length; ++x)
      {
        position[x] += std::max(-far, std::min(far, factor * component[x]));
      }
    }
  }
}

/** The layers from one up to another, along the last axis. */
void
FillSlab(const Density & density, const Motion & motion, std::size_t firstLayer, std::size_t endLayer, CellSlab & slab)
{
  const Shape &     size = density.grid.size;
  const std::size_t last = density.grid.dimension - 1;
  slab.dimension = density.grid.dimension;
  slab.shape = { size[0] + 2, size[1] + 2, 1 };
  slab.shape[last] = endLayer - firstLayer + 2;
  slab.mass.assign(CountVoxels(slab.shape) + WidestVector, 0);
  for (std::size_t k = 0; k < slab.dimension; ++k)
  {
    slab.position[k].assign(slab.mass.size(), 0);
  }
  ForEachVoxel({ 1, slab.shape[1], slab.shape[2] }, [&](std::size_t row, Shape index) {
    // An index of -1 wraps round, and so fails the test too.
    index[last] += firstLayer - 1;
    index[1] -= last == 2 ? 1 : 0;
    if (index[1] < size[1] && index[2] < size[2])
    {
      FillRow(density, motion, index, slab, row * slab.shape[0] + 1);
    }
  });
}

Density
MoveCells(const Density &   density,
          const Motion &    motion,
          CellRules         rules,
          const Grid &      destination,
          const Execution & execution)
{
  rules.unmoved = motion.base.linear;
  // Fixed slabs, added in order, give one result at any number of threads.
  const std::size_t   layers = density.grid.size[density.grid.dimension - 1];
  const std::size_t   slabs = std::min({ layers, density.mass.size() / 16384 + 1, std::size_t{ 12 } });
  std::vector<Canvas> canvases(slabs, Canvas(destination));
  execution.ForEachItem(slabs, [&](std::size_t index, const Execution &) {
    thread_local CellSlab slab;
    FillSlab(density, motion, index * layers / slabs, (index + 1) * layers / slabs, slab);
    DepositCells(slab, rules, canvases[index]);
  });
  Density moved{ destination, std::vector<float>(CountVoxels(destination.size)), density.total };
  for (const Canvas & canvas : canvases)
  {
    canvas.AddTo(moved.mass.data());
  }
  return moved;
}
} // namespace

Density
Pushforward(const Density &   density,
            const float *     field,
            double            time,
            const Grid &      destination,
            const Execution & execution)
{
  const Affine byTime{ { { { time, 0, 0 }, { 0, time, 0 }, { 0, 0, time } } }, {} };
  const Motion motion{ IndexToIndex(density.grid, destination),
                       field,
                       Compose(Invert(IndexToWorld(destination)), byTime).linear };
  CellRules    rules;
  rules.faintShare = 0.01F; // A map means little where there is next to no mass.
  rules.typicalMass = static_cast<float>(Dot(density.mass.data(), density.mass.data(), density.mass.size()) /
                                         std::reduce(density.mass.begin(), density.mass.end(), 1e-30));
  rules.isSloped = true;
  return MoveCells(density, motion, rules, destination, execution);
}

Density
Regrid(const Density &   density,
       const Grid &      destination,
       const Execution & execution,
       const Affine &    motion,
       Profile           profile)
{
  const Grid moved = Move(density.grid, motion);
  if (IsSameGrid(moved, destination))
  {
    return { destination, density.mass, density.total };
  }
  CellRules rules;
  rules.typicalMass = std::numeric_limits<float>::min();
  rules.isSloped = profile == Profile::Sloped;
  return MoveCells(density, { IndexToIndex(moved, destination) }, rules, destination, execution.Stage(0, 0));
}

Density
RegridInside(const Density &   density,
             const Grid &      grid,
             const Affine &    motion,
             const Execution & execution,
             Profile           profile)
{
  if (IsSameGrid(Move(density.grid, motion), grid))
  {
    return { grid, density.mass, density.total };
  }
  // A further border catches what leaves.
  const std::size_t depth = grid.dimension == 3 ? 1 : 0;
  Grid              bordered = grid;
  bordered.size = { grid.size[0] + 2, grid.size[1] + 2, grid.size[2] + 2 * depth };
  bordered.origin = IndexToWorld(grid)({ -1, -1, -static_cast<double>(depth) });
  Density inside{ grid, std::vector<float>(CountVoxels(grid.size)), density.total };
  CopySupport(
    Regrid(density, bordered, execution, motion, profile), { { 1, 1, depth }, grid.size }, inside.mass.data());
  return inside;
}
} // namespace itk::lot
