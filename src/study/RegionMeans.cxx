#include "study/RegionMeans.h"

#include "base/Error.h"
#include "prepare/Mask.h"
#include "prepare/StandardSpace.h"
#include "study/Regions.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** A mean over less than this would be a ratio of rounding errors. */
constexpr double LeastCoveredVoxels = 0.01;

float
WeightAt(const std::vector<float> & weights, std::size_t voxel)
{
  return weights.empty() ? 1 : weights[voxel];
}

std::map<double, double>
FindSharesOnGrid(const LabelImage & atlas, const Grid & grid)
{
  const Affine             toGrid = IndexToIndex(atlas.grid, grid);
  std::map<double, double> totals;
  std::map<double, double> shares;
  ForEachVoxel(atlas.grid.size, [&](std::size_t voxel, const Shape & index) {
    if (const double label = std::round(atlas.values[voxel]); label > 0)
    {
      ++totals[label];
      shares[label] += FindNearestVoxel(grid.size, toGrid(ToPoint(index))) ? 1 : 0;
    }
  });
  for (auto & [label, share] : shares)
  {
    share /= totals[label];
  }
  return shares;
}
} // namespace

RegionMeter::RegionMeter(const Atlas & atlas, const Preparation & preparation)
  : m_Preparation(preparation)
  , m_Read(preparation.options.read)
{
  RequireKnownSpace(preparation, atlas.labels.grid);
  m_Voxels = FindRegions(atlas.labels, preparation.grid);
  m_SharesOnGrid = FindSharesOnGrid(atlas.labels, preparation.grid);
  m_Preparation.options.read = {};
  m_Preparation.options.coverage = Coverage::All;
  m_Preparation.findsPadding = false;
  m_Preparation.referenceRegion.clear();
}

Raster
RegionMeter::FindCover(const Scan & scan, const PreparedScan & prepared, const Execution & execution) const
{
  const Raster       own = scan.image->Load(m_Read);
  std::vector<float> shares =
    scan.mask ? RegridMask(scan.mask->Load({}), own.grid, execution) : std::vector<float>(own.values.size(), 1);
  std::transform(own.values.begin(), own.values.end(), shares.begin(), shares.begin(), [](float value, float share) {
    return std::isnan(value) ? 0 : share;
  });
  const Grid & grid = m_Preparation.grid;
  Raster       cover{ grid, RegridShares(std::move(shares), own.grid, grid, prepared.placement.motion, execution) };
  for (std::size_t voxel = 0; voxel < cover.values.size(); ++voxel)
  {
    const bool isMissing = !prepared.missing.empty() && prepared.missing[voxel];
    cover.values[voxel] *= isMissing ? 0 : WeightAt(m_Preparation.region, voxel);
  }
  return cover;
}

std::vector<RegionMean>
RegionMeter::Measure(const Scan &         scan,
                     const PreparedScan & prepared,
                     const Raster &       image,
                     const Execution &    execution) const
{
  const Raster cover = FindCover(scan, prepared, execution);
  // A cut, a mask or smoothing across either dims the image as it dims the cover, so their ratio is not dimmed.
  Scan coverAsScan{ scan.name, HoldImage(cover) };
  coverAsScan.fwhm = scan.fwhm;
  const Raster            dimming = ToImage(Prepare(m_Preparation, coverAsScan, execution, Placement{}).density);
  std::vector<RegionMean> means;
  for (const auto & [label, shareOnGrid] : m_SharesOnGrid)
  {
    RegionMean & region = means.emplace_back(RegionMean{ label, NAN });
    const auto   found = m_Voxels.find(label);
    if (found == m_Voxels.end())
    {
      continue;
    }
    double sum = 0;
    double weight = 0;
    double covered = 0;
    for (const std::size_t voxel : found->second)
    {
      if (cover.values[voxel] > 0)
      {
        sum += image.values[voxel];
        weight += dimming.values[voxel];
        covered += cover.values[voxel] * WeightAt(m_Preparation.mask, voxel);
      }
    }
    region.voxels = found->second.size();
    region.coverage = shareOnGrid * covered / static_cast<double>(region.voxels);
    region.mean = covered > LeastCoveredVoxels ? sum / weight : NAN;
  }
  return means;
}
} // namespace itk::lot
