#include "study/change/Outlines.h"

#include "grid/Pushforward.h"
#include "study/change/Spots.h"
#include "transport/Mapper.h"

#include <map>

namespace itk::lot
{
namespace
{
/** Extents reach this many voxels beyond the cores, to take in the lesions' tails. */
constexpr unsigned int Margin = 2;

/** A Track is one spot in each scan, or null where it has no partner. */
using Track = std::array<const Spot *, 2>;
/** Owners holds for each voxel the index of its outline plus one, or zero. */
using Owners = std::vector<std::uint32_t>;

/** The pairs come first. */
std::vector<Track>
ListTracks(const std::array<std::vector<Spot>, 2> & spots)
{
  const auto         partners = PairSpots(spots[0], spots[1]);
  std::vector<Track> tracks;
  for (std::size_t spot = 0; spot < partners.size(); ++spot)
  {
    const auto & partner = partners[spot];
    tracks.push_back({ &spots[0][spot], partner ? &spots[1][*partner] : nullptr });
  }
  std::stable_partition(tracks.begin(), tracks.end(), [](const Track & track) { return track[1] != nullptr; });
  for (std::size_t spot = 0; spot < spots[1].size(); ++spot)
  {
    if (std::find(partners.begin(), partners.end(), spot) == partners.end())
    {
      tracks.push_back({ nullptr, &spots[1][spot] });
    }
  }
  return tracks;
}

/** Returns the distance between two tracks that are joined in each scan that shows both, and otherwise infinity. */
double
MeasureGap(const Track & first, const Track & second)
{
  constexpr double apart = std::numeric_limits<double>::infinity();
  double           gap = apart;
  for (std::size_t scan = 0; scan < 2; ++scan)
  {
    if (first[scan] != nullptr && second[scan] != nullptr)
    {
      if (first[scan]->group != second[scan]->group)
      {
        return apart;
      }
      gap = Distance(first[scan]->spread.centroid, second[scan]->spread.centroid);
    }
  }
  return gap;
}

/** A lesion may have several peaks, but two that either scan shows apart stay two lesions. */
std::vector<Outline>
GatherTracks(const std::vector<Track> & tracks)
{
  std::vector<Track>   founders;
  std::vector<Outline> outlines;
  for (const Track & track : tracks)
  {
    auto nearest = std::min_element(founders.begin(), founders.end(), [&](const Track & first, const Track & second) {
      return MeasureGap(track, first) < MeasureGap(track, second);
    });
    if (nearest == founders.end() || std::isinf(MeasureGap(track, *nearest)))
    {
      nearest = founders.insert(founders.end(), track);
      outlines.emplace_back();
    }
    Outline & outline = outlines[nearest - founders.begin()];
    for (std::size_t scan = 0; scan < 2; ++scan)
    {
      if (track[scan] != nullptr)
      {
        outline.cores[scan].Add(track[scan]->patch);
        outline.isFound[scan] = true;
      }
    }
  }
  return outlines;
}

Owners
MarkCores(const std::vector<Outline> & outlines, std::size_t scan, const Grid & grid)
{
  Owners owners(CountVoxels(grid.size));
  for (std::size_t index = 0; index < outlines.size(); ++index)
  {
    for (const std::size_t voxel : outlines[index].cores[scan].voxels)
    {
      owners[voxel] = static_cast<std::uint32_t>(index + 1);
    }
  }
  return owners;
}

/** Shares out the first lesion's core in one scan, by where transport takes each lesion from the other scan. */
void
Divide(const std::vector<Outline *> & lesions, std::size_t scan, const Grid & grid, const Execution & execution)
{
  const Patch merged = std::exchange(lesions[0]->cores[scan], {});
  Patch       apart;
  for (const Outline * lesion : lesions)
  {
    apart.Add(lesion->cores[1 - scan]);
  }
  Patch both = apart;
  both.Add(merged);
  const Window  window(grid, both.voxels, Margin);
  const Density source = ToDensity(window.Draw(apart));
  MapOptions    options = MakeGrowingMapOptions();
  // The reach is short, so that one lesion's growth is not taken from its neighbour.
  options.reach = 2 * LargestSpacing(grid);
  const TransportMap map = Mapper(source, options, execution).Map(ToDensity(window.Draw(merged)), execution);

  std::vector<std::vector<float>> shares;
  std::vector<Triple>             centroids;
  for (const Outline * lesion : lesions)
  {
    Density grown{ source.grid, std::vector<float>(source.mass.size()) };
    for (const std::size_t whole : lesion->cores[1 - scan].voxels)
    {
      const std::size_t voxel = window.FromWhole(whole);
      grown.mass[voxel] = source.mass[voxel] * map.growth[voxel];
    }
    shares.push_back(Pushforward(grown, map.field.data(), 1, source.grid, execution).mass);
    centroids.push_back(MeasureSpread(grid, lesion->cores[1 - scan]).centroid);
  }
  const Affine toWorld = IndexToWorld(grid);
  for (std::size_t at = 0; at < merged.voxels.size(); ++at)
  {
    // Where no mass arrives, the nearest lesion has the best claim.
    const std::size_t voxel = merged.voxels[at];
    const auto        claim = [&](std::size_t lesion) {
      return std::pair(shares[lesion][window.FromWhole(voxel)],
                       -Distance(centroids[lesion], toWorld(ToPoint(ToIndex(grid.size, voxel)))));
    };
    std::size_t best = 0;
    for (std::size_t lesion = 1; lesion < lesions.size(); ++lesion)
    {
      best = claim(lesion) > claim(best) ? lesion : best;
    }
    lesions[best]->cores[scan].Add(voxel, merged.values[at]);
  }
}

/** A lesion that has no peak in this scan may have merged with a neighbour, rather than gone. */
void
DivideMerged(std::vector<Outline> & outlines, std::size_t scan, const Grid & grid, const Execution & execution)
{
  const Owners                                    owners = MarkCores(outlines, scan, grid);
  std::map<std::uint32_t, std::vector<Outline *>> claimants;
  for (Outline & outline : outlines)
  {
    if (!outline.isFound[scan])
    {
      claimants[owners[outline.cores[1 - scan].FindPeak()]].push_back(&outline);
    }
  }
  for (auto & [owner, lesions] : claimants)
  {
    if (owner > 0 && outlines[owner - 1].isFound[1 - scan] && !outlines[owner - 1].cores[1 - scan].voxels.empty())
    {
      lesions.insert(lesions.begin(), &outlines[owner - 1]);
      Divide(lesions, scan, grid, execution);
    }
  }
}

void
SetExtents(std::vector<Outline> & outlines, const Grid & grid)
{
  std::array<Owners, 2>    owners{ MarkCores(outlines, 0, grid), MarkCores(outlines, 1, grid) };
  std::array<VoxelList, 2> owned;
  for (std::size_t scan = 0; scan < 2; ++scan)
  {
    for (const Outline & outline : outlines)
    {
      owned[scan].insert(owned[scan].end(), outline.cores[scan].voxels.begin(), outline.cores[scan].voxels.end());
    }
    for (std::size_t step = 0, at = 0; step < Margin; ++step)
    {
      for (const std::size_t end = owned[scan].size(); at < end; ++at)
      {
        const std::size_t voxel = owned[scan][at];
        ForEachNeighbour(grid.size, voxel, [&](std::size_t neighbour, std::size_t) {
          if (owners[scan][neighbour] == 0)
          {
            owners[scan][neighbour] = owners[scan][voxel];
            owned[scan].push_back(neighbour);
          }
        });
      }
    }
  }
  for (std::size_t scan = 0; scan < 2; ++scan)
  {
    for (const std::size_t voxel : owned[scan])
    {
      Outline & outline = outlines[owners[scan][voxel] - 1];
      outline.extents[scan].push_back(voxel);
      if (owners[1 - scan][voxel] == 0)
      {
        outline.extents[1 - scan].push_back(voxel);
      }
    }
  }
}
} // namespace

std::vector<Outline>
FindOutlines(const std::array<Raster, 2> & scans, const ChangeOptions & options, const Execution & execution)
{
  std::array<std::vector<Spot>, 2> spots;
  execution.ForEach(2, [&](std::size_t scan) { spots[scan] = FindSpots(scans[scan], options); });
  std::vector<Outline> outlines = GatherTracks(ListTracks(spots));
  for (std::size_t scan = 0; scan < 2; ++scan)
  {
    DivideMerged(outlines, scan, scans[0].grid, execution.Stage(1, 1));
  }
  SetExtents(outlines, scans[0].grid);
  return outlines;
}
} // namespace itk::lot
