#include "study/change/Spots.h"

#include "study/change/Basins.h"

#include "itkMath.h"

#include <map>
#include <numeric>

namespace itk::lot
{
namespace
{
/** A spot ends at this share of its height. */
constexpr float EdgeLevel = 0.1F;
/** Warm tissue beside a lesion is no part of it if the pass between them is below this share of its height. */
constexpr float PassLevel = 0.25F;
/** Two peaks are one spot unless the valley between them falls below this share of the lower one's height. */
constexpr float ValleyLevel = 0.85F;
/** Two spots are joined if that valley stays above this share. */
constexpr float JoinLevel = 0.5F;
/** Noise does not rise by this many standard deviations, even among millions of voxels. */
constexpr float LeastDeviations = 6;

struct Levels
{
  /** Whatever lies below the floor is air. */
  float floor{};
  /** The tissue level is the body's median, or zero if there is nothing but lesions. */
  float tissue{};
};

Levels
FindLevels(const Raster & scan, std::size_t mostVoxels)
{
  constexpr std::size_t mostSamples = 200'000;
  constexpr double      faintShare = 0.02;
  std::vector<float>    positive;
  std::copy_if(
    scan.values.begin(), scan.values.end(), std::back_inserter(positive), [](float value) { return value > 0; });
  const std::size_t  stride = (positive.size() / mostSamples) | 1U;
  std::vector<float> sample;
  for (std::size_t at = 0; at < positive.size(); at += stride)
  {
    sample.push_back(positive[at]);
  }
  std::sort(sample.begin(), sample.end());
  std::vector<double> sums(sample.begin(), sample.end());
  std::partial_sum(sums.begin(), sums.end(), sums.begin());

  Levels levels{ sample[std::lower_bound(sums.begin(), sums.end(), faintShare * sums.back()) - sums.begin()] / 2 };
  sample.erase(sample.begin(), std::upper_bound(sample.begin(), sample.end(), levels.floor));
  if (sample.size() * stride > 2 * mostVoxels)
  {
    levels.tissue = sample[sample.size() / 2];
  }
  return levels;
}

/** A small image must keep most of its voxels for the background. */
std::size_t
CountMostVoxels(const Grid & grid, double diameter)
{
  const double ball = Math::pi * std::pow(diameter, grid.dimension) / (2 * grid.dimension);
  return static_cast<std::size_t>(std::min(ball / VoxelVolume(grid), static_cast<double>(CountVoxels(grid.size)) / 3));
}

/** Returns the standard deviation of the background near a peak. It comes from differences over a few voxels, which
 * see through both correlated noise and the edges of organs. */
float
MeasureNoise(const Raster & scan, const Basin & basin)
{
  constexpr std::size_t radius = 8;
  constexpr std::size_t lag = 3;
  constexpr float       medianOfDifference = 0.954F;
  const Raster          near = Window(scan.grid, { basin.voxels[0] }, radius).Crop(scan);
  const Shape           strides = Strides(near.grid.size);
  std::vector<float>    differences;
  ForEachVoxel(near.grid.size, [&](std::size_t voxel, const Shape & index) {
    for (std::size_t axis = 0; axis < 3 && near.values[voxel] <= basin.base; ++axis)
    {
      if (index[axis] >= lag && near.values[voxel - lag * strides[axis]] <= basin.base)
      {
        differences.push_back(std::abs(near.values[voxel] - near.values[voxel - lag * strides[axis]]));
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
FindSpots(const Raster & scan, const ChangeOptions & options)
{
  const std::size_t        mostVoxels = CountMostVoxels(scan.grid, options.largest);
  const Levels             levels = FindLevels(scan, mostVoxels);
  const std::vector<Basin> basins = FindBasins(scan, levels.floor, mostVoxels);
  const auto height = [&](std::size_t basin) { return scan.values[basins[basin].voxels[0]] - basins[basin].base; };

  std::map<std::size_t, Spot> spots;
  for (std::size_t index = 0; index < basins.size(); ++index)
  {
    const Basin & basin = basins[index];
    const float   peak = scan.values[basin.voxels[0]];
    if (peak >= options.contrast * std::max(basin.base, levels.tissue) &&
        basin.saddle - basin.base < ValleyLevel * height(index) &&
        peak - basin.saddle > LeastDeviations * MeasureNoise(scan, basin))
    {
      spots[index] = { {}, height(index), {}, index };
    }
  }

  // This returns the first spot among a basin and its ancestors, and the height of the lowest pass on the way.
  const auto climb = [&](std::optional<std::size_t> basin) {
    float pass = std::numeric_limits<float>::infinity();
    for (; basin && spots.count(*basin) == 0; basin = basins[*basin].parent)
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
      if (const float value = scan.values[voxel] - basins[index].base; value > EdgeLevel * height(*owner))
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
