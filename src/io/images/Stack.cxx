#include "io/images/Stack.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "grid/Geometry.h"
#include "io/pet/FrameWeights.h"
#include "io/pet/Suv.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** Counted from zero. */
std::size_t
PickChannel(const Stack & stack, unsigned int channel)
{
  if (stack.channels > 1 && channel > stack.channels)
  {
    Fail("the image has ", stack.channels, " channels, so there is no channel ", channel);
  }
  if (stack.channels == 1 || channel > 0)
  {
    return stack.channels == 1 ? 0 : channel - 1;
  }
  const auto size = static_cast<std::ptrdiff_t>(stack.values.size() / stack.channels);
  const auto first = stack.values.begin();
  if (!stack.isPicture || (stack.channels > 2 && !std::equal(first, first + 2 * size, first + size)))
  {
    Fail(stack.isPicture ? "the image is in colour" : Text("the image has ", stack.channels, " values in each voxel"),
         "; choose one with --channel, counted from 1");
  }
  return 0;
}
} // namespace

void
CheckSize(const Stack & stack)
{
  CheckGrid(stack.grid);
  if (stack.frames == 0 || stack.channels == 0)
  {
    Fail("the image has no voxels");
  }
  constexpr double mostValues = 1 << 30;
  if (static_cast<double>(CountVoxels(stack.grid.size)) * static_cast<double>(stack.frames) *
        static_cast<double>(stack.channels) >
      mostValues)
  {
    Fail("with ",
         stack.frames,
         " frames and ",
         stack.channels,
         " channels the image is past the limit of 2^30 values; extract the frames that you need");
  }
}

Grid
Flatten(const Grid & grid)
{
  const auto flat = std::find(grid.size.rbegin(), grid.size.rend(), 1);
  if (grid.dimension == 2 || flat == grid.size.rend())
  {
    return grid;
  }
  // The world axis nearest to the slice's normal goes too.
  const std::size_t normal = grid.size.rend() - flat - 1;
  const auto nearest = std::ranges::max_element(grid.direction, [&](const Triple & first, const Triple & second) {
    return std::abs(first[normal]) < std::abs(second[normal]);
  });
  const auto keep = [](std::size_t index, std::size_t dropped) { return index < dropped ? index : index + 1; };
  Grid       plane{ 2 };
  for (std::size_t axis = 0; axis < 2; ++axis)
  {
    const std::size_t world = keep(axis, nearest - grid.direction.begin());
    plane.size[axis] = grid.size[keep(axis, normal)];
    plane.spacing[axis] = grid.spacing[keep(axis, normal)];
    plane.origin[axis] = grid.origin[world];
    plane.direction[axis] = { grid.direction[world][keep(0, normal)], grid.direction[world][keep(1, normal)], 0 };
  }
  // An oblique slice is laid flat, which keeps its distances and the angle between its axes.
  auto &       d = plane.direction;
  const double length = std::hypot(d[0][0], d[1][0]);
  const double handedness = d[0][0] * d[1][1] - d[0][1] * d[1][0] < 0 ? -1 : 1;
  d[0][0] /= length;
  d[1][0] /= length;
  double cosine = 0;
  for (const Triple & row : grid.direction)
  {
    cosine += row[keep(0, normal)] * row[keep(1, normal)];
  }
  const double sine = handedness * std::sqrt(1 - cosine * cosine);
  d[0][1] = cosine * d[0][0] - sine * d[1][0];
  d[1][1] = cosine * d[1][0] + sine * d[0][0];
  return plane;
}

Raster
Reduce(Stack stack, const ReadOptions & options)
{
  const std::size_t         channel = PickChannel(stack, options.channel);
  const std::size_t         slices = stack.grid.size[2];
  const std::vector<double> weights = WeighFrames(stack.frames, slices, stack.acquisition.get(), options);
  const std::size_t         voxels = CountVoxels(stack.grid.size);
  if (stack.values.empty() || (stack.values.size() == voxels && !options.suv))
  {
    return { Flatten(stack.grid), std::move(stack.values) };
  }
  Raster            image{ Flatten(stack.grid), std::vector<float>(voxels) };
  const std::size_t area = voxels / slices;
  for (std::size_t plane = 0; plane < weights.size(); ++plane)
  {
    // A frame that is not chosen may hold NaN.
    if (weights[plane] > 0)
    {
      AddScaled(&image.values[plane % slices * area],
                static_cast<float>(weights[plane]),
                &stack.values[(channel * weights.size() + plane) * area],
                area);
    }
  }
  return image;
}

std::string
GetReducedUnit(const Stack & stack, const ReadOptions & options)
{
  return options.suv ? SuvUnit : stack.unit;
}
} // namespace itk::lot
