#include "study/change/Patch.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
std::size_t
Patch::FindPeak() const
{
  return voxels[std::ranges::max_element(values) - values.begin()];
}

float
Patch::GetValue(std::size_t voxel) const
{
  return values[std::ranges::find(voxels, voxel) - voxels.begin()];
}

Spread
MeasureSpread(const Grid & grid, const Patch & patch)
{
  const Affine toWorld = IndexToWorld(grid);
  const auto   mean = [&](const auto & quantity) {
    double sum = 0;
    double weight = 0;
    for (std::size_t at = 0; at < patch.voxels.size(); ++at)
    {
      sum += patch.values[at] * quantity(toWorld(ToPoint(ToIndex(grid.size, patch.voxels[at]))));
      weight += patch.values[at];
    }
    return sum / weight;
  };
  Spread spread;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    spread.centroid[axis] = mean([axis](const Triple & point) { return point[axis]; });
  }
  spread.radius = std::sqrt(mean([&](const Triple & point) { return std::pow(Distance(point, spread.centroid), 2); }));
  return spread;
}

double
Distance(const Triple & from, const Triple & to)
{
  return std::hypot(std::hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
}

Window::Window(const Grid & whole, const VoxelList & voxels, std::size_t margin)
  : m_Whole(whole.size)
  , m_Start(whole.size)
  , m_Grid(whole)
{
  Shape end{};
  for (const std::size_t voxel : voxels)
  {
    const Shape index = ToIndex(m_Whole, voxel);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      m_Start[axis] = std::min(m_Start[axis], index[axis] - std::min(index[axis], margin));
      end[axis] = std::max(end[axis], std::min(index[axis] + margin + 1, m_Whole[axis]));
    }
  }
  m_Grid.size = { end[0] - m_Start[0], end[1] - m_Start[1], end[2] - m_Start[2] };
  m_Grid.origin = IndexToWorld(whole)(ToPoint(m_Start));
}

std::size_t
Window::ToWhole(std::size_t voxel) const
{
  return ToOffset(m_Whole, m_Start) + ToOffset(m_Whole, ToIndex(m_Grid.size, voxel));
}

std::size_t
Window::FromWhole(std::size_t voxel) const
{
  return ToOffset(m_Grid.size, ToIndex(m_Whole, voxel - ToOffset(m_Whole, m_Start)));
}

Raster
Window::Crop(const Raster & image) const
{
  Raster cropped = Draw({});
  for (std::size_t voxel = 0; voxel < cropped.values.size(); ++voxel)
  {
    cropped.values[voxel] = image.values[ToWhole(voxel)];
  }
  return cropped;
}

Raster
Window::Draw(const Patch & patch) const
{
  Raster image{ m_Grid, std::vector<float>(CountVoxels(m_Grid.size)) };
  for (std::size_t at = 0; at < patch.voxels.size(); ++at)
  {
    image.values[FromWhole(patch.voxels[at])] = patch.values[at];
  }
  return image;
}
} // namespace itk::lot
