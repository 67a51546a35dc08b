#include "study/change/Outlines.h"

#include "study/change/Extents.h"
#include "study/change/Spots.h"

#include <algorithm>
#include <map>
#include <utility>

namespace itk::lot
{
namespace
{
/** A Track is one spot in each scan, or null where it has no partner. */
using Track = std::array<const Spot *, 2>;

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
  std::ranges::stable_partition(tracks, [](const Track & track) { return track[1] != nullptr; });
  for (std::size_t spot = 0; spot < spots[1].size(); ++spot)
  {
    if (!std::ranges::contains(partners, spot))
    {
      tracks.push_back({ nullptr, &spots[1][spot] });
    }
  }
  return tracks;
}

/** Returns a track's height after over that before, or NaN if it lacks either. */
float
MeasureRise(const Track & track)
{
  return track[0] != nullptr && track[1] != nullptr ? track[1]->height / track[0]->height : NAN;
}

/** Returns the distance between two tracks that are one lesion, and otherwise infinity. They are one if they respond
 * alike, and are joined in each scan that shows both. A mere remnant says nothing against that. */
double
MeasureGap(const Track & first, const Track & second)
{
  constexpr double apart = std::numeric_limits<double>::infinity();
  constexpr float  remnantRise = 0.25F;
  constexpr float  mostUnlike = 1.5F;
  const bool       hasRemnant = MeasureRise(first) < remnantRise || MeasureRise(second) < remnantRise;
  if (!hasRemnant && std::abs(std::log(MeasureRise(first) / MeasureRise(second))) > std::log(mostUnlike))
  {
    return apart;
  }
  double gap = apart;
  for (std::size_t scan = 0; scan < (hasRemnant ? 1U : 2U); ++scan)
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

/** Returns the share of a core that lies on the voxels of one owner. */
double
MeasureOverlap(const Patch & core, const Owners & owners, std::size_t outline)
{
  double inside = 0;
  double total = std::numeric_limits<double>::min();
  for (std::size_t at = 0; at < core.voxels.size(); ++at)
  {
    inside += owners[core.voxels[at]] == outline + 1 ? core.values[at] : 0;
    total += core.values[at];
  }
  return inside / total;
}

/** The peaks of an uneven tumour may be paired wrongly. So parts that are joined in either scan stay apart only if both
 * scans divide them in much the same place. Those that are taken in are left empty. */
void
JoinConfused(std::vector<Outline> & outlines, const std::vector<Track> & founders, const Grid & grid)
{
  constexpr double mostOverlap = 0.15;
  std::array       owners{ MarkCores(outlines, 0, grid), MarkCores(outlines, 1, grid) };
  for (std::size_t later = 1; later < outlines.size(); ++later)
  {
    for (std::size_t earlier = 0; earlier < later; ++earlier)
    {
      const auto areJoined = [&](std::size_t scan) {
        const Spot * first = founders[earlier][scan];
        const Spot * second = founders[later][scan];
        return first != nullptr && second != nullptr && first->group == second->group;
      };
      const auto areConfused = [&](std::size_t scan) {
        return MeasureOverlap(outlines[later].cores[scan], owners[1 - scan], earlier) > mostOverlap ||
               MeasureOverlap(outlines[earlier].cores[scan], owners[1 - scan], later) > mostOverlap;
      };
      if ((areJoined(0) || areJoined(1)) && (areConfused(0) || areConfused(1)))
      {
        for (std::size_t scan = 0; scan < 2; ++scan)
        {
          for (const std::size_t voxel : outlines[later].cores[scan].voxels)
          {
            owners[scan][voxel] = static_cast<std::uint32_t>(earlier + 1);
          }
          outlines[earlier].cores[scan].Add(outlines[later].cores[scan]);
          outlines[earlier].isFound[scan] = outlines[earlier].isFound[scan] || outlines[later].isFound[scan];
        }
        outlines[later] = {};
      }
    }
  }
}

void
DropEmpty(std::vector<Outline> & outlines)
{
  const auto isEmpty = [](const Outline & outline) { return !outline.isFound[0] && !outline.isFound[1]; };
  std::erase_if(outlines, isEmpty);
}

/** A lesion may have several peaks, but two that either scan shows apart stay two lesions. */
std::vector<Outline>
GatherTracks(const std::vector<Track> & tracks, const Grid & grid)
{
  std::vector<Track>   founders;
  std::vector<Outline> outlines;
  for (const Track & track : tracks)
  {
    auto nearest = std::ranges::min_element(founders, [&](const Track & first, const Track & second) {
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
  JoinConfused(outlines, founders, grid);
  DropEmpty(outlines);
  return outlines;
}

/** A lesion that breaks up is still one. Its fragments are the peaks after that were already warm, and within it. */
void
GatherFragments(std::vector<Outline> & outlines, const Grid & grid)
{
  constexpr float warmShare = 0.5F;
  const Owners    owners = MarkCores(outlines, 0, grid);
  for (Outline & fragment : outlines)
  {
    const std::size_t peak = fragment.isFound[0] ? 0 : fragment.cores[1].FindPeak();
    if (fragment.isFound[0] || owners[peak] == 0)
    {
      continue;
    }
    Outline & whole = outlines[owners[peak] - 1];
    if (whole.cores[0].GetValue(peak) > warmShare * fragment.cores[1].GetValue(peak))
    {
      whole.cores[1].Add(fragment.cores[1]);
      whole.isFound[1] = true;
      fragment = {};
    }
  }
  DropEmpty(outlines);
}

/** A lesion that has no peak after may have merged with a neighbour, rather than gone. */
void
DivideMerged(std::vector<Outline> & outlines, const Grid & grid, const Execution & execution)
{
  const Owners                                    owners = MarkCores(outlines, 1, grid);
  std::map<std::uint32_t, std::vector<Outline *>> claimants;
  for (Outline & outline : outlines)
  {
    if (!outline.isFound[1])
    {
      claimants[owners[outline.cores[0].FindPeak()]].push_back(&outline);
    }
  }
  claimants.erase(0);
  for (auto & [owner, lesions] : claimants)
  {
    Outline & merged = outlines[owner - 1];
    if (merged.isFound[0])
    {
      lesions.insert(lesions.begin(), &merged);
    }
    else
    {
      // It matched none of them, since it is what they have all become.
      lesions[0]->cores[1] = std::exchange(merged.cores[1], {});
      lesions[0]->isFound[1] = std::exchange(merged.isFound[1], false);
    }
    if (lesions.size() > 1)
    {
      DivideCore(lesions, grid, execution);
    }
  }
}

} // namespace

std::vector<Outline>
FindOutlines(const std::array<Raster, 2> & scans,
             const ChangeOptions &         options,
             const Regions &               regions,
             const Execution &             execution)
{
  std::size_t knownVoxels = 0;
  for (const auto & region : regions)
  {
    knownVoxels = std::max(knownVoxels, region.second.size());
  }
  std::array<std::vector<Spot>, 2> spots;
  execution.ForEach(2, [&](std::size_t scan) { spots[scan] = FindSpots(scans[scan], options, knownVoxels); });
  std::vector<Outline> outlines = GatherTracks(ListTracks(spots), scans[0].grid);
  GatherFragments(outlines, scans[0].grid);
  DivideMerged(outlines, scans[0].grid, execution.Stage(1, 1));
  SetExtents(outlines, scans[0].grid);
  return outlines;
}
} // namespace itk::lot
