#include "study/change/Spots.h"

#include "study/change/Basins.h"
#include "study/change/Body.h"

#include <map>

namespace itk::lot
{
namespace
{
/** A spot ends at this share of its height, or where it sinks to this many standard deviations of the noise. An outline
 * that followed the noise would take in its crests but not its troughs. */
constexpr float EdgeLevel = 0.2F;
constexpr float EdgeDeviations = 4;
/** Warm tissue beside a lesion is no part of it if the pass between them is below this share of its height. */
constexpr float PassLevel = 0.35F;
/** Two peaks are one spot unless the valley between them falls below this share of the lower one's height. */
constexpr float ValleyLevel = 0.85F;
/** Two spots are joined if that valley stays above this share. */
constexpr float JoinLevel = 0.5F;
/** Noise does not rise by this many standard deviations, even among millions of voxels. */
constexpr float LeastDeviations = 6;

/** Returns the standard deviation of the background near a peak. It comes from differences over a few voxels, which
 * see through both correlated noise and the edges of organs. */
float
MeasureNoise(const Raster & scan, const Basin & basin)
{
  constexpr std::size_t radius = 8;
  constexpr std::size_t lag = 3;
  constexpr float       medianOfDifference = 0.954F;
  const Raster          nearby = Window(scan.grid, { basin.voxels[0] }, radius).Crop(scan);
  const Shape           strides = Strides(nearby.grid.size);
  std::vector<float>    differences;
  ForEachVoxel(nearby.grid.size, [&](std::size_t voxel, const Shape & index) {
    for (std::size_t axis = 0; axis < 3 && nearby.values[voxel] <= basin.base; ++axis)
    {
      if (index[axis] >= lag && nearby.values[voxel - lag * strides[axis]] <= basin.base)
      {
        differences.push_back(std::abs(nearby.values[voxel] - nearby.values[voxel - lag * strides[axis]]));
      }
    }
  });
  return Median(std::move(differences)) / medianOfDifference;
}

/** Returns how well two spots match, from 1 down to 0 at the furthest that a lesion may move. Only spots that look
 * alike may be far apart. */
double
RateMatch(const Spot & first, const Spot & second)
{
  constexpr double mostRadii = 3.5;
  const auto [smaller, larger] = std::minmax(first.spread.radius, second.spread.radius);
  const auto [lower, higher] = std::minmax(first.height, second.height);
  const double likeness = std::sqrt(smaller / larger * lower / higher);
  const double furthest = std::max(mostRadii * likeness * smaller, larger);
  return (1 - std::pow(Distance(first.spread.centroid, second.spread.centroid) / furthest, 2)) * std::sqrt(likeness);
}
} // namespace

float
Median(std::vector<float> values)
{
  if (values.empty())
  {
    return 0;
  }
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

std::vector<Spot>
FindSpots(const Raster & scan, const ChangeOptions & options, std::size_t knownVoxels)
{
  const Body               body = FindBody(scan, options.largest, knownVoxels);
  const std::vector<Basin> basins = FindBasins(scan, body.floor, body.mostVoxels);
  const auto height = [&](std::size_t basin) { return scan.values[basins[basin].voxels[0]] - basins[basin].base; };

  std::map<std::size_t, Spot>  spots;
  std::map<std::size_t, float> edges;
  for (std::size_t index = 0; index < basins.size(); ++index)
  {
    const Basin & basin = basins[index];
    const float   peak = scan.values[basin.voxels[0]];
    if (peak < options.contrast * std::max(basin.base, body.median) ||
        basin.saddle - basin.base >= ValleyLevel * height(index))
    {
      continue;
    }
    if (const float noise = MeasureNoise(scan, basin); peak - basin.saddle > LeastDeviations * noise)
    {
      spots[index] = { {}, height(index), {}, index };
      edges[index] = std::max(EdgeLevel * height(index), EdgeDeviations * noise);
    }
  }

  // This returns the first spot among a basin and its ancestors, and the height of the lowest pass on the way.
  const auto climb = [&](std::optional<std::size_t> basin) {
    float pass = std::numeric_limits<float>::infinity();
    for (; basin && !spots.contains(*basin); basin = basins[*basin].parent)
    {
      pass = std::min(pass, basins[*basin].saddle - basins[*basin].base);
    }
    return std::pair(basin, pass);
  };
  for (std::size_t index = 0; index < basins.size(); ++index)
  {
    const auto [owner, pass] = climb(index);
    if (!owner || pass < PassLevel * height(*owner))
    {
      continue;
    }
    for (const std::size_t voxel : basins[index].voxels)
    {
      if (const float value = scan.values[voxel] - basins[index].base; value > edges[*owner])
      {
        spots[*owner].patch.Add(voxel, value);
      }
    }
  }

  const auto findHigher = [&](std::size_t spot) -> std::optional<std::size_t> {
    const auto [higher, pass] = climb(basins[spot].parent);
    const float valley = std::min(pass, basins[spot].saddle - basins[spot].base);
    const bool  isJoined = higher && valley > JoinLevel * height(spot) && valley > PassLevel * height(*higher);
    return isJoined ? higher : std::nullopt;
  };
  std::vector<Spot> found;
  for (auto & entry : spots)
  {
    Spot & spot = entry.second;
    while (const auto higher = findHigher(spot.group))
    {
      spot.group = *higher;
    }
    spot.spread = MeasureSpread(scan.grid, spot.patch);
    spot.spread.radius = std::max(spot.spread.radius, LargestSpacing(scan.grid));
    found.push_back(std::move(spot));
  }
  return found;
}

std::vector<std::optional<std::size_t>>
PairSpots(const std::vector<Spot> & before, const std::vector<Spot> & after)
{
  // An auction finds the pairs with the greatest sum of ratings, to within one least bid for each.
  constexpr double                        leastBid = 1e-3;
  std::vector<std::optional<std::size_t>> partners(before.size());
  std::vector<std::optional<std::size_t>> holders(after.size());
  std::vector<double>                     prices(after.size());
  for (std::size_t first = 0; first < before.size(); ++first)
  {
    for (std::optional<std::size_t> bidder = first; bidder;)
    {
      std::optional<std::size_t> choice;
      double                     best = 0;
      double                     second = 0;
      for (std::size_t spot = 0; spot < after.size(); ++spot)
      {
        const double worth = RateMatch(before[*bidder], after[spot]) - prices[spot];
        second = std::max(second, std::min(best, worth));
        if (worth > best)
        {
          best = worth;
          choice = spot;
        }
      }
      partners[*bidder] = choice;
      if (!choice)
      {
        break;
      }
      prices[*choice] += best - second + leastBid;
      std::swap(bidder, holders[*choice]);
    }
  }
  return partners;
}
} // namespace itk::lot
