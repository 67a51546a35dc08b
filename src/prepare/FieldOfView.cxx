#include "prepare/FieldOfView.h"

#include "base/Error.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** A face cuts the image if its slice holds this share of the heaviest slice's mass. */
constexpr double CutShare = 0.02;
} // namespace

FieldOfView::FieldOfView(const Raster & image, bool findsPadding)
  : m_Grid(image.grid)
{
  const Shape & size = m_Grid.size;
  std::array    slices{ std::vector<float>(size[0]), std::vector<float>(size[1]), std::vector<float>(size[2]) };
  int           unknown = 0;
  ForEachVoxel({ 1, size[1], size[2] }, [&](std::size_t line, const Shape & index) {
    float sum = 0;
    for (std::size_t x = 0; x < size[0]; ++x)
    {
      const float value = image.values[line * size[0] + x];
      unknown |= static_cast<int>(std::isnan(value));
      slices[0][x] += value > 0 ? value : 0;
      sum += value > 0 ? value : 0;
    }
    slices[1][index[1]] += sum;
    slices[2][index[2]] += sum;
  });
  Triple leastMass{};
  for (std::size_t axis = 0; axis < m_Grid.dimension; ++axis)
  {
    leastMass[axis] = CutShare * *std::max_element(slices[axis].begin(), slices[axis].end());
    if (slices[axis].front() > leastMass[axis])
    {
      m_CutFaces.push_back({ {}, 0.5 });
      m_CutFaces.back().normal[axis] = 1;
    }
    if (slices[axis].back() > leastMass[axis])
    {
      m_CutFaces.push_back({ {}, ToPoint(size)[axis] - 0.5 });
      m_CutFaces.back().normal[axis] = -1;
    }
  }
  if (findsPadding)
  {
    m_PaddedFaces = FindPaddedFaces(image, leastMass);
  }
  if (unknown != 0)
  {
    m_Unknown.resize(image.values.size());
    std::ranges::transform(
      image.values, m_Unknown.begin(), [](float value) { return std::isnan(value) ? 1.0F : 0.0F; });
  }
}

std::vector<bool>
FieldOfView::FindMissing(const Grid & grid, const Affine & motion, const Execution & execution) const
{
  const Grid moved = Move(m_Grid, motion);
  if (m_Unknown.empty() && IsSameGrid(moved, grid))
  {
    return {};
  }
  std::vector<bool> missing;
  if (!m_Unknown.empty())
  {
    const std::vector<float> unknown = RegridShares(m_Unknown, m_Grid, grid, motion, execution);
    missing.resize(unknown.size());
    std::ranges::transform(unknown, missing.begin(), [](float share) { return share > LackingShare; });
  }
  for (const Face & face : m_CutFaces)
  {
    MarkUncovered(face.PullBack(IndexToIndex(grid, moved)), grid.size, missing);
  }
  return missing;
}

std::vector<Face>
FieldOfView::GetPaddedFaces(const Grid & grid, const Affine & motion) const
{
  std::vector<Face> faces;
  for (const Face & face : m_PaddedFaces)
  {
    faces.push_back(face.PullBack(IndexToIndex(grid, Move(m_Grid, motion))));
  }
  return faces;
}

void
MarkUncovered(const Face & face, const Shape & size, std::vector<bool> & missing)
{
  ForEachVoxel({ 1, size[1], size[2] }, [&](std::size_t line, const Shape & index) {
    const auto [first, end] = face.FindCoveredRun(index, size[0]);
    if (first > 0 || end < size[0])
    {
      missing.resize(CountVoxels(size));
      const auto start = missing.begin() + static_cast<std::ptrdiff_t>(line * size[0]);
      std::fill_n(start, first, true);
      std::fill_n(start + static_cast<std::ptrdiff_t>(end), size[0] - end, true);
    }
  });
}

std::vector<float>
RegridShares(std::vector<float> shares,
             const Grid &       from,
             const Grid &       to,
             const Affine &     motion,
             const Execution &  execution)
{
  shares = RegridInside({ from, std::move(shares) }, to, motion, execution, Profile::Flat).mass;
  const auto scale = static_cast<float>(VoxelVolume(Move(from, motion)) / VoxelVolume(to));
  std::ranges::transform(shares, shares.begin(), [scale](float share) { return std::min(1.0F, share * scale); });
  return shares;
}
} // namespace itk::lot
