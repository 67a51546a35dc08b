#include "grid/Density.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "grid/Geometry.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::lot
{
namespace
{
/** Reconstruction noise stays well below this share of the positive mass, and a z-map or a CT lies well above it. */
constexpr double MostNegativeShare = 0.25;
/** Smaller shares count as zero, which keeps every quotient by a mass within single precision. */
constexpr double SmallestMass = 1e-30;
} // namespace

Density
ToDensity(Raster image, double * negativeShare)
{
  CheckGrid(image.grid);
  const auto sum = [&](float sign) {
    return std::transform_reduce(
      image.values.begin(), image.values.end(), 0.0, std::plus<>(), [sign](float value) -> double {
        return std::max(0.0F, sign * value);
      });
  };
  const double positive = sum(1);
  const double negative = sum(-1);
  if (!std::isfinite(positive + negative))
  {
    Fail("the image has infinite voxels; set them to zero or NaN");
  }
  if (positive == 0)
  {
    Fail("the image has no positive mass, so there is nothing to transport");
  }
  if (negative > MostNegativeShare * positive)
  {
    Fail("the image's negative voxels add up to ",
         std::round(100 * negative / positive),
         "% of its positive ones, which is more than noise; transport needs a density such as PET uptake, not CT or a "
         "z-map");
  }
  if (negativeShare != nullptr)
  {
    *negativeShare = negative / positive;
  }
  const double scale = 1 / positive;
  for (float & value : image.values)
  {
    const double share = value * scale;
    value = share > SmallestMass ? static_cast<float>(share) : 0.0F;
  }
  return { image.grid, std::move(image.values), positive * VoxelVolume(image.grid) };
}

Raster
ToImage(Density density)
{
  const double scale = density.total / VoxelVolume(density.grid);
  for (float & value : density.mass)
  {
    value = static_cast<float>(value * scale);
  }
  return { density.grid, std::move(density.mass) };
}

float
Peak(const Density & density)
{
  return *std::ranges::max_element(density.mass);
}

double
MeasureEnergy(const Density & density, const std::vector<float> & field)
{
  const std::size_t voxels = density.mass.size();
  double            sum = 0;
  for (std::size_t first = 0; first < field.size(); first += voxels)
  {
    sum += WeightedDot(density.mass.data(), &field[first], &field[first], voxels);
  }
  return sum;
}

double
MeasureRadius(const Density & density)
{
  const Affine toWorld{ IndexToWorld(density.grid).linear, {} };
  Triple       centre{};
  double       square = 0;
  ForEachVoxel(density.grid.size, [&](std::size_t voxel, const Shape & index) {
    const Triple point = toWorld(ToPoint(index));
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      centre[axis] += density.mass[voxel] * point[axis];
      square += density.mass[voxel] * point[axis] * point[axis];
    }
  });
  return std::sqrt(std::max(0.0, square - centre[0] * centre[0] - centre[1] * centre[1] - centre[2] * centre[2]));
}

double
MassDifference(const Density & first, const Density & second)
{
  double sum = 0;
  for (std::size_t voxel = 0; voxel < first.mass.size(); ++voxel)
  {
    sum += std::abs(first.mass[voxel] - second.mass[voxel]);
  }
  return sum;
}

Support
FindSupport(const Density & density)
{
  const Shape & shape = density.grid.size;
  Shape         start = shape;
  Shape         end{};
  ForEachVoxel({ 1, shape[1], shape[2] }, [&](std::size_t line, Shape index) {
    const float * mass = &density.mass[line * shape[0]];
    while (index[0] < shape[0] && mass[index[0]] == 0)
    {
      ++index[0];
    }
    if (index[0] == shape[0])
    {
      return;
    }
    std::size_t lineEnd = shape[0];
    while (mass[lineEnd - 1] == 0)
    {
      --lineEnd;
    }
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      start[axis] = std::min(start[axis], index[axis]);
      end[axis] = std::max(end[axis], axis == 0 ? lineEnd : index[axis] + 1);
    }
  });
  return { start, { end[0] - start[0], end[1] - start[1], end[2] - start[2] } };
}

void
CopySupport(const Density & density, const Support & support, float * mass)
{
  const Shape strides = Strides(density.grid.size);
  const auto & [start, size] = support;
  for (std::size_t z = start[2]; z < start[2] + size[2]; ++z)
  {
    for (std::size_t y = start[1]; y < start[1] + size[1]; ++y)
    {
      mass = std::copy_n(&density.mass[start[0] + y * strides[1] + z * strides[2]], size[0], mass);
    }
  }
}
} // namespace itk::lot
