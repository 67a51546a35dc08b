#include "study/Regions.h"

#include "base/Error.h"
#include "base/Wording.h"
#include "grid/Geometry.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** Zero where there is none. */
double
FindLabelAt(const LabelImage & atlas, const Affine & toAtlas, const Shape & index)
{
  const auto place = FindNearestVoxel(atlas.grid.size, toAtlas(ToPoint(index)));
  return place ? atlas.values[*place] : 0;
}

std::vector<std::string>
NameRegions(const VoxelCluster & cluster, const Grid & grid, const Atlas & atlas)
{
  constexpr std::size_t    mostNamed = 5;
  const Affine             toAtlas = IndexToIndex(grid, atlas.labels.grid);
  std::map<double, double> shares;
  for (const std::size_t voxel : cluster.voxels)
  {
    if (const double label = std::round(FindLabelAt(atlas.labels, toAtlas, ToIndex(grid.size, voxel))); label > 0)
    {
      shares[label] += 1 / static_cast<double>(cluster.voxels.size());
    }
  }
  std::vector<std::pair<double, double>> ranked(shares.begin(), shares.end());
  std::ranges::stable_sort(ranked,
                           [](const auto & first, const auto & second) { return first.second > second.second; });
  ranked.resize(std::min(ranked.size(), mostNamed));
  std::vector<std::string> names;
  for (const auto & [label, share] : ranked)
  {
    const auto named = atlas.names.find(label);
    names.push_back(
      Text(named != atlas.names.end() && !named->second.empty() ? named->second : Text("region ", std::llround(label)),
           " (",
           Percent(share),
           ')'));
  }
  return names;
}
} // namespace

Cluster
LocateCluster(const VoxelCluster & cluster, const Grid & grid, const Atlas * atlas)
{
  Cluster located;
  located.sign = cluster.mass > 0 ? 1 : -1;
  located.volume = VoxelVolume(grid) * static_cast<double>(cluster.voxels.size());
  located.mass = std::abs(cluster.mass);
  located.peak = ToRas(IndexToWorld(grid)(ToPoint(ToIndex(grid.size, cluster.peak))));
  if (atlas != nullptr)
  {
    located.regions = NameRegions(cluster, grid, *atlas);
  }
  return located;
}

std::map<double, std::vector<std::size_t>>
FindRegions(const LabelImage & atlas, const Grid & grid)
{
  if (atlas.grid.dimension != grid.dimension)
  {
    Fail("it is ", atlas.grid.dimension, "D, but the images are ", grid.dimension, "D");
  }
  const Affine                               toAtlas = IndexToIndex(grid, atlas.grid);
  std::map<double, std::vector<std::size_t>> regions;
  ForEachVoxel(grid.size, [&](std::size_t voxel, const Shape & index) {
    if (const double label = FindLabelAt(atlas, toAtlas, index); label > 0)
    {
      if (std::abs(label - std::round(label)) > 1e-3)
      {
        Fail("it holds ", label, ", but labels must be whole numbers");
      }
      regions[std::round(label)].push_back(voxel);
    }
  });
  if (regions.empty())
  {
    Fail("none of its regions lies in the images; is it in the same space?");
  }
  return regions;
}
} // namespace itk::lot
