#include "transport/smooth/Pyramid.h"

#include "grid/Geometry.h"

namespace itk::lot
{
namespace
{
void
Halve(const MassBox & fine, MassBox & coarse)
{
  const Shape & shape = fine.shape;
  coarse.shape = CountBlocks(shape, { 2, 2, 2 });
  coarse.mass.Resize(CountVoxels(coarse.shape));
  std::fill_n(coarse.mass.Data(), coarse.mass.Size(), 0.0F);
  ForEachVoxel({ 1, shape[1], shape[2] }, [&](std::size_t line, const Shape & index) {
    const float * from = fine.mass.Data(line * shape[0]);
    float *       to = coarse.mass.Data((index[2] / 2 * coarse.shape[1] + index[1] / 2) * coarse.shape[0]);
    for (std::size_t x = 0; x < shape[0] / 2; ++x)
    {
      to[x] += from[2 * x] + from[2 * x + 1];
    }
    if (shape[0] % 2 == 1)
    {
      to[shape[0] / 2] += from[shape[0] - 1];
    }
  });
}
} // namespace

void
BuildPyramid(const Density & density, const Support & support, const Shape & padding, std::vector<MassBox> & levels)
{
  const Shape & start = support.start;
  const Shape & size = support.size;
  MassBox &     box = levels[0];
  box.shape = { padding[0] + size[0], padding[1] + size[1], padding[2] + size[2] };
  box.mass.Resize(CountVoxels(box.shape));
  std::fill_n(box.mass.Data(), box.shape == size ? 0 : box.mass.Size(), 0.0F);
  ForEachVoxel({ 1, size[1], size[2] }, [&](std::size_t, const Shape & line) {
    std::copy_n(&density.mass[ToOffset(density.grid.size, { start[0], start[1] + line[1], start[2] + line[2] })],
                size[0],
                box.mass.Data(ToOffset(box.shape, { padding[0], padding[1] + line[1], padding[2] + line[2] })));
  });
  for (std::size_t level = 1; level < levels.size(); ++level)
  {
    Halve(levels[level - 1], levels[level]);
  }
}

AxisOperator
MakeDoubling(std::size_t axis, std::size_t length)
{
  const auto         coarseLength = static_cast<int>(length + 1) / 2;
  const int          nodes = std::min(4, coarseLength);
  std::vector<float> weights(length * coarseLength);
  for (std::size_t voxel = 0; voxel < length; ++voxel)
  {
    // Lagrange's polynomial through the nearest nodes. At the border it extrapolates, as a potential has a slope there.
    const double position = (static_cast<double>(voxel) - 0.5) / 2;
    const int    first = std::clamp(static_cast<int>(voxel + 1) / 2 - 2, 0, coarseLength - nodes);
    for (int node = first; node < first + nodes; ++node)
    {
      double weight = 1;
      for (int other = first; other < first + nodes; ++other)
      {
        weight *= other == node ? 1 : (position - other) / (node - other);
      }
      weights[voxel * coarseLength + node] = static_cast<float>(weight);
    }
  }
  return { axis, static_cast<std::size_t>(coarseLength), std::move(weights) };
}
} // namespace itk::lot
