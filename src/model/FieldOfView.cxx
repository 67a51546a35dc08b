#include "model/FieldOfView.h"

#include "transport/Error.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** A face cuts the image if its slice holds this share of the heaviest slice's mass. */
constexpr double CutShare = 0.02;
/** A voxel is not wholly covered if it lacks this share. */
constexpr double LackingShare = 0.02;

std::vector<float>
RegridShares(std::vector<float> shares,
             const Grid &       from,
             const Grid &       to,
             const Affine &     motion,
             const Execution &  execution)
{
  shares = RegridInside({ from, std::move(shares) }, to, motion, execution, Profile::Flat).mass;
  const auto scale = static_cast<float>(VoxelVolume(Move(from, motion)) / VoxelVolume(to));
  std::transform(
    shares.begin(), shares.end(), shares.begin(), [scale](float share) { return std::min(1.0F, share * scale); });
  return shares;
}
} // namespace

FieldOfView::FieldOfView(const Raster & image)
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
  for (std::size_t axis = 0; axis < m_Grid.dimension; ++axis)
  {
    const double least = CutShare * *std::max_element(slices[axis].begin(), slices[axis].end());
    m_IsCut[axis] = { slices[axis].front() > least, slices[axis].back() > least };
  }
  if (unknown != 0)
  {
    m_Unknown.resize(image.values.size());
    std::transform(image.values.begin(), image.values.end(), m_Unknown.begin(), [](float value) {
      return std::isnan(value) ? 1.0F : 0.0F;
    });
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
  const Affine             toScan = IndexToIndex(grid, moved);
  const std::vector<float> unknown =
    m_Unknown.empty() ? m_Unknown : RegridShares(m_Unknown, m_Grid, grid, motion, execution);
  std::vector<bool> missing(CountVoxels(grid.size));
  bool              isAnyMissing = false;
  ForEachVoxel(grid.size, [&](std::size_t voxel, const Shape & index) {
    const Triple centre = toScan(ToPoint(index));
    bool         isMissing = !unknown.empty() && unknown[voxel] > LackingShare;
    for (std::size_t axis = 0; axis < grid.dimension; ++axis)
    {
      const Triple & row = toScan.linear[axis];
      const double   overhang = (std::abs(row[0]) + std::abs(row[1]) + std::abs(row[2])) * (0.5 - LackingShare) - 0.5;
      isMissing = isMissing || (m_IsCut[axis][0] && centre[axis] < overhang) ||
                  (m_IsCut[axis][1] && centre[axis] > ToPoint(m_Grid.size)[axis] - 1 - overhang);
    }
    missing[voxel] = isMissing;
    isAnyMissing = isAnyMissing || isMissing;
  });
  return isAnyMissing ? missing : std::vector<bool>();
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

std::vector<float>
RegridMask(Raster mask, const Grid & grid, const Execution & execution)
{
  if (mask.grid.dimension != grid.dimension)
  {
    Fail("it is ", mask.grid.dimension, "D, but the images are ", grid.dimension, "D");
  }
  std::transform(
    mask.values.begin(), mask.values.end(), mask.values.begin(), [](float value) { return value > 0 ? 1.0F : 0.0F; });
  std::vector<float> shares = RegridShares(std::move(mask.values), mask.grid, grid, {}, execution);
  if (*std::max_element(shares.begin(), shares.end()) < 1e-3F)
  {
    Fail("it is empty, or lies outside the image; is it in the same space?");
  }
  return shares;
}
} // namespace itk::lot
