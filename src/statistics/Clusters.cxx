#include "statistics/Clusters.h"

#include "grid/Geometry.h"
#include "statistics/Gram.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** For each excess, the place of the first in its cluster. The time depends on the excesses, not on the image. */
Rows
FindFirstMembers(const Shape & shape, const std::vector<Excess> & excesses)
{
  Rows       parents = AllRows(excesses.size());
  const auto findRoot = [&](std::size_t place) {
    for (; parents[place] != place; place = parents[place])
    {
      parents[place] = parents[parents[place]];
    }
    return place;
  };
  const Shape strides = Strides(shape);
  // Each of these trails the present place, at its neighbour along one axis.
  Shape behind{};
  for (std::size_t place = 0; place < excesses.size(); ++place)
  {
    const auto [voxel, value] = excesses[place];
    const Shape index = ToIndex(shape, voxel);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      while (excesses[behind[axis]].voxel + strides[axis] < voxel)
      {
        ++behind[axis];
      }
      const Excess & other = excesses[behind[axis]];
      if (index[axis] > 0 && other.voxel + strides[axis] == voxel && (other.value > 0) == (value > 0))
      {
        const std::size_t first = findRoot(place);
        const std::size_t second = findRoot(behind[axis]);
        parents[std::max(first, second)] = std::min(first, second);
      }
    }
  }
  // A parent comes before its child, so one pass takes all to their roots.
  for (std::size_t & parent : parents)
  {
    parent = parents[parent];
  }
  return parents;
}
} // namespace

std::vector<Excess>
FindExcesses(const std::vector<float> & statistics, float threshold)
{
  std::vector<Excess> excesses;
  for (std::size_t voxel = 0; voxel < statistics.size(); ++voxel)
  {
    if (std::abs(statistics[voxel]) > threshold)
    {
      excesses.push_back({ voxel, statistics[voxel] - std::copysign(threshold, statistics[voxel]) });
    }
  }
  return excesses;
}

std::vector<VoxelCluster>
FindClusters(const Shape & shape, const std::vector<Excess> & excesses)
{
  const Rows                firsts = FindFirstMembers(shape, excesses);
  Rows                      numbers(excesses.size());
  std::vector<float>        highest;
  std::vector<VoxelCluster> clusters;
  for (std::size_t place = 0; place < excesses.size(); ++place)
  {
    if (firsts[place] == place)
    {
      numbers[place] = clusters.size();
      clusters.emplace_back();
      highest.push_back(0);
    }
    const std::size_t number = numbers[firsts[place]];
    const auto [voxel, value] = excesses[place];
    clusters[number].voxels.push_back(voxel);
    clusters[number].mass += value;
    if (std::abs(value) > highest[number])
    {
      highest[number] = std::abs(value);
      clusters[number].peak = voxel;
    }
  }
  std::ranges::stable_sort(clusters, [](const VoxelCluster & first, const VoxelCluster & second) {
    return std::abs(first.mass) > std::abs(second.mass);
  });
  return clusters;
}

double
FindLargestMass(const Shape & shape, const std::vector<Excess> & excesses)
{
  const Rows          firsts = FindFirstMembers(shape, excesses);
  std::vector<double> masses(excesses.size() + 1);
  for (std::size_t place = 0; place < excesses.size(); ++place)
  {
    masses[firsts[place]] += std::abs(excesses[place].value);
  }
  return *std::ranges::max_element(masses);
}

float
ToStoredP(double p)
{
  return static_cast<float>(p < 1 ? p * (1 - 1e-6) : 1);
}
} // namespace itk::lot
