#ifndef lot_transport_exact_ExactSide_h
#define lot_transport_exact_ExactSide_h

#include "grid/Density.h"
#include "transport/exact/CTransform.h"

namespace itk::lot
{
/** The voxels with mass in one image: the nodes on one side of the linear program. */
struct ExactSide
{
  explicit ExactSide(const Density & density);

  Grid    grid;
  Support support;
  /** For each voxel of the support's box, its node or -1. */
  std::vector<std::int32_t> nodes;
  /** For each node, its place in that box. */
  std::vector<std::array<int, 3>> indices;
  std::vector<std::int32_t>       offsets;
  /** They sum to one. */
  std::vector<double> masses;

  /** A node's place in the whole grid. */
  std::size_t
  Voxel(std::size_t node) const;

  /** For each node, the least of cost - potential over the other side's nodes, and the node that gives it. */
  template <typename T>
  std::vector<Nearest<T>>
  Transform(const ExactSide & other, const std::vector<T> & potentials, const std::array<T, 3> & weights) const
  {
    std::vector<Nearest<T>> box(other.nodes.size());
    for (std::size_t node = 0; node < potentials.size(); ++node)
    {
      box[other.offsets[node]] = { -potentials[node], static_cast<std::int32_t>(node) };
    }
    box = CTransform<T>::Apply(std::move(box), other.support.size, support.size, weights);
    std::vector<Nearest<T>> nearest(offsets.size());
    std::transform(offsets.begin(), offsets.end(), nearest.begin(), [&](std::int32_t offset) { return box[offset]; });
    return nearest;
  }
};

template <typename T>
T
QuadraticCost(const std::array<T, 3> & weights, const std::array<int, 3> & first, const std::array<int, 3> & second)
{
  T cost = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    cost += weights[axis] * ((first[axis] - second[axis]) * (first[axis] - second[axis]));
  }
  return cost;
}
} // namespace itk::lot

#endif
