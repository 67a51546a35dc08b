#include "grid/Resample.h"

#include "base/Error.h"

#include <cmath>

namespace itk::lot
{
namespace
{
double
InterpolateKnown(const LabelImage & image, const Triple & place)
{
  double sum = 0;
  double weights = 0;
  ForEachVoxel({ 2, 2, 2 }, [&](std::size_t, const Shape & corner) {
    Triple neighbour = ToPoint(corner);
    double weight = 1;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      neighbour[axis] += std::floor(place[axis]);
      weight *= 1 - std::abs(place[axis] - neighbour[axis]);
    }
    const auto voxel = FindNearestVoxel(image.grid.size, neighbour);
    if (weight > 0 && voxel && !std::isnan(image.values[*voxel]))
    {
      sum += weight * image.values[*voxel];
      weights += weight;
    }
  });
  return sum / weights;
}

template <typename TFindValue>
LabelImage
PullVoxels(const LabelImage & image, const Grid & grid, const Affine & toImage, double unknown, TFindValue findValue)
{
  const Affine toIndex = IndexToIndex(Move(grid, toImage), image.grid);
  LabelImage   pulled{ grid, std::vector<double>(CountVoxels(grid.size), unknown) };
  ForEachVoxel(grid.size, [&](std::size_t voxel, const Shape & index) {
    const Triple place = toIndex(ToPoint(index));
    if (const auto nearest = FindNearestVoxel(image.grid.size, place); nearest && !std::isnan(image.values[*nearest]))
    {
      pulled.values[voxel] = findValue(place, image.values[*nearest]);
    }
  });
  return pulled;
}
} // namespace

LabelImage
ResampleValues(const LabelImage & image, const Grid & grid, const Affine & toImage)
{
  return PullVoxels(
    image, grid, toImage, NAN, [&image](const Triple & place, double) { return InterpolateKnown(image, place); });
}

LabelImage
ResampleLabels(const LabelImage & image, const Grid & grid, const Affine & toImage)
{
  return PullVoxels(image, grid, toImage, 0, [](const Triple &, double nearest) { return nearest; });
}

LabelImage
ResampleLabels(const LabelImage & image, const Grid & grid)
{
  if (image.grid.dimension != grid.dimension)
  {
    Fail("the segmentation is ", image.grid.dimension, "D, but the scan is ", grid.dimension, "D");
  }
  return ResampleLabels(image, grid, {});
}
} // namespace itk::lot
