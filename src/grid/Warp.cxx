#include "grid/Warp.h"

#include "itk_eigen.h"
#include ITK_EIGEN(Core)

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
using Eigen::Array4f;
using Eigen::Array4i;

/** A point lies these fractions of a voxel beyond the centre of this one. The fourth entries are padding. */
struct Cell
{
  Array4i index;
  Array4f fraction;

  /** The offset of a neighbour along one axis, or of the border voxel. */
  std::size_t
  Step(const Shape & size, int axis, int steps) const
  {
    return std::clamp(index[axis] + steps, 0, static_cast<int>(size[axis]) - 1) * Strides(size)[axis];
  }
};

template <typename TVisit>
void
ForEachEnd(const Raster & field, const Execution & execution, const TVisit & visit)
{
  const Shape &     size = field.grid.size;
  const std::size_t voxels = CountVoxels(size);
  const Matrix3     toIndex = Invert(IndexToWorld(field.grid)).linear;
  const auto        pad = [](const Triple & triple) {
    return Array4f(Eigen::Array4d(triple[0], triple[1], triple[2], 0).cast<float>());
  };
  std::array<Array4f, 3> perUnit;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    perUnit[axis] = pad({ toIndex[0][axis], toIndex[1][axis], toIndex[2][axis] }) * (axis < field.grid.dimension);
  }
  const std::size_t third = (field.grid.dimension - 1) * voxels;
  const Array4f     last = pad(ToPoint({ size[0] - 1, size[1] - 1, size[2] - 1 }));
  execution.ForVoxels(voxels).ForEach(size[2], [&](std::size_t layer) {
    for (std::size_t row = 0; row < size[1]; ++row)
    {
      const std::size_t first = ToOffset(size, { 0, row, layer });
      Array4f           start = pad(ToPoint({ 0, row, layer }));
      for (std::size_t voxel = first; voxel < first + size[0]; ++voxel, start += Array4f(1, 0, 0, 0))
      {
        const float * vector = &field.values[voxel];
        const Array4f end =
          (start + perUnit[0] * vector[0] + perUnit[1] * vector[voxels] + perUnit[2] * vector[third]).max(0).min(last);
        const Array4i index = end.cast<int>();
        visit(voxel, Cell{ index, end - index.cast<float>() });
      }
    }
  });
}

Array4f
WeighCubic(float t)
{
  return ((Array4f(-0.5, 1.5, -1.5, 0.5) * t + Array4f(1, -2.5, 2, -0.5)) * t + Array4f(-0.5, 0, 0.5, 0)) * t +
         Array4f(0, 1, 0, 0);
}

/** The four values along x about the point, in each of four rows of so many layers. */
template <int VLayers, typename TRead>
float
BlendRows(const Cell & cell, const TRead & read)
{
  constexpr int middle = VLayers / 4;
  constexpr int next = VLayers / 2;
  const Array4f lows = read(1, middle).min(read(2, middle)).min(read(1, next).min(read(2, next)));
  const Array4f highs = read(1, middle).max(read(2, middle)).max(read(1, next).max(read(2, next)));
  const float   low = std::min(lows[1], lows[2]);
  const float   high = std::max(highs[1], highs[2]);
  if (low == high)
  {
    return low;
  }
  const Array4f rows = WeighCubic(cell.fraction[1]);
  const Array4f layers = VLayers == 1 ? Array4f::Ones().eval() : WeighCubic(cell.fraction[2]);
  Array4f       sum = Array4f::Zero();
  for (int layer = 0; layer < VLayers; ++layer)
  {
    sum += layers[layer] * ((rows[0] * read(0, layer) + rows[1] * read(1, layer)) +
                            (rows[2] * read(2, layer) + rows[3] * read(3, layer)));
  }
  const float value = (sum * WeighCubic(cell.fraction[0])).sum();
  if (std::isfinite(value))
  {
    return std::clamp(value, low, high);
  }
  // A NaN would otherwise spread to its neighbours.
  const Array4i nearest = (cell.fraction + 1.5F).cast<int>();
  return read(nearest[1], VLayers == 1 ? 0 : nearest[2])[nearest[0]];
}

template <int VLayers>
float
InterpolateCubic(const float * values, const Shape & size, const Cell & cell)
{
  std::array<std::size_t, 4>       rows{};
  std::array<std::size_t, VLayers> layers{};
  for (int step = 0; step < 4; ++step)
  {
    rows[step] = cell.Step(size, 1, step - 1);
    layers[step % VLayers] = cell.Step(size, 2, step - 1);
  }
  if (cell.index[0] > 0 && cell.index[0] + 2 < static_cast<int>(size[0]))
  {
    const float * first = values + cell.index[0] - 1;
    return BlendRows<VLayers>(
      cell, [&](int row, int layer) { return Array4f(Array4f::Map(first + rows[row] + layers[layer])); });
  }
  return BlendRows<VLayers>(cell, [&](int row, int layer) {
    const float * line = values + rows[row] + layers[layer];
    return Array4f(line[cell.Step(size, 0, -1)],
                   line[cell.Step(size, 0, 0)],
                   line[cell.Step(size, 0, 1)],
                   line[cell.Step(size, 0, 2)]);
  });
}

double
ElectLabel(const std::vector<double> & labels, const Shape & size, const Cell & cell)
{
  std::array<double, 8> corners{};
  for (int corner = 0; corner < 8; ++corner)
  {
    corners[corner] =
      labels[cell.Step(size, 0, corner % 2) + cell.Step(size, 1, corner / 2 % 2) + cell.Step(size, 2, corner / 4)];
  }
  if (std::equal(corners.begin() + 1, corners.end(), corners.begin()))
  {
    return corners[0];
  }
  std::array<float, 8> votes{};
  for (int corner = 0; corner < 8; ++corner)
  {
    const Array4f beyond = Array4i(corner % 2, corner / 2 % 2, corner / 4, 0).cast<float>();
    const auto    first = std::find(corners.begin(), corners.begin() + corner, corners[corner]) - corners.begin();
    votes[first] += (1 - (cell.fraction - beyond).abs()).prod();
  }
  return corners[std::ranges::max_element(votes) - votes.begin()];
}
} // namespace

std::vector<float>
WarpValues(const float * values, const Raster & field, const Execution & execution)
{
  const Shape &      size = field.grid.size;
  std::vector<float> warped(CountVoxels(size));
  ForEachEnd(field, execution, [&](std::size_t voxel, const Cell & cell) {
    warped[voxel] = size[2] == 1 ? InterpolateCubic<1>(values, size, cell) : InterpolateCubic<4>(values, size, cell);
  });
  return warped;
}

std::vector<double>
WarpLabels(const std::vector<double> & labels, const Raster & field, const Execution & execution)
{
  std::vector<double> warped(labels.size());
  ForEachEnd(field, execution, [&](std::size_t voxel, const Cell & cell) {
    warped[voxel] = ElectLabel(labels, field.grid.size, cell);
  });
  return warped;
}
} // namespace itk::lot
