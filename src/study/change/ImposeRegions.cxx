#include "study/change/Outlines.h"

#include <algorithm>
#include <unordered_map>

namespace itk::lot
{
namespace
{
using RegionOfVoxel = std::unordered_map<std::size_t, double>;

/** Returns the share of the core's volume that lies in each region. */
std::map<double, double>
ShareOut(const Patch & core, const RegionOfVoxel & regionOf)
{
  std::map<double, double> shares;
  if (core.values.empty())
  {
    return shares;
  }
  const float level = VolumeLevel * *std::ranges::max_element(core.values);
  const auto  volume =
    std::count_if(core.values.begin(), core.values.end(), [=](float value) { return value >= level; });
  for (std::size_t at = 0; at < core.voxels.size(); ++at)
  {
    if (const auto region = regionOf.find(core.voxels[at]); region != regionOf.end() && core.values[at] >= level)
    {
      shares[region->second] += 1 / static_cast<double>(volume);
    }
  }
  return shares;
}

/** Returns the region that holds most of a lesion, unless the user has divided the lesion among several. */
std::optional<double>
FindHome(const std::map<double, double> & shares)
{
  constexpr double      leastShare = 0.5;
  constexpr double      mostElsewhere = 0.1;
  std::optional<double> home;
  for (const auto & [label, share] : shares)
  {
    if (share >= leastShare && !home)
    {
      home = label;
    }
    else if (share > mostElsewhere)
    {
      return std::nullopt;
    }
  }
  return home;
}
} // namespace

void
ImposeRegions(std::vector<Outline> & outlines, const Regions & regions, bool follows)
{
  std::map<double, Outline> imposed;
  RegionOfVoxel             regionOf;
  for (const auto & [label, voxels] : regions)
  {
    imposed[label] = { {}, {}, { voxels, voxels }, label };
    for (const std::size_t voxel : voxels)
    {
      regionOf[voxel] = label;
    }
  }
  for (Outline & outline : outlines)
  {
    const std::array shares{ ShareOut(outline.cores[0], regionOf), ShareOut(outline.cores[1], regionOf) };
    const auto       home = follows ? FindHome(shares[outline.isFound[0] ? 0 : 1]) : std::nullopt;
    for (std::size_t scan = 0; scan < 2; ++scan)
    {
      VoxelList & extent = outline.extents[scan];
      std::erase_if(extent, [&](std::size_t voxel) { return regionOf.contains(voxel); });
      for (const auto & entry : shares[scan])
      {
        imposed[entry.first].isFound[scan] = true;
      }
      if (home)
      {
        Outline & region = imposed[*home];
        region.extents[scan].insert(region.extents[scan].end(), extent.begin(), extent.end());
        region.isFound[scan] = region.isFound[scan] || outline.isFound[scan];
        extent.clear();
      }
    }
  }
  for (auto & entry : imposed)
  {
    outlines.push_back(std::move(entry.second));
  }
}
} // namespace itk::lot
