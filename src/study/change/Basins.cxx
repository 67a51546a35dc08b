#include "study/change/Basins.h"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace itk::lot
{
namespace
{
class Flood
{
public:
  Flood(const Raster & image, std::size_t mostVoxels)
    : m_Image(image)
    , m_MostVoxels(mostVoxels)
    , m_BasinOf(image.values.size(), Unreached)
  {}

  /** Voxels must come from the highest down. */
  void
  Add(std::size_t voxel)
  {
    const float level = m_Image.values[voxel];
    std::size_t highest = voxel;
    bool        isBackground = false;
    m_Touched.clear();
    ForEachNeighbour(m_Image.grid.size, voxel, [&](std::size_t neighbour, std::size_t) {
      const std::uint32_t basin = m_BasinOf[neighbour];
      if (basin == Unreached)
      {
        return;
      }
      if (basin == Background || m_Islands[FindIsland(basin)].base)
      {
        isBackground = true;
        return;
      }
      m_Touched.push_back(basin);
      if (highest == voxel || m_Image.values[neighbour] > m_Image.values[highest])
      {
        highest = neighbour;
      }
    });
    if (isBackground)
    {
      m_BasinOf[voxel] = Background;
      for (const std::size_t basin : m_Touched)
      {
        m_Islands[FindIsland(basin)].base = level;
      }
      return;
    }
    if (m_Touched.empty())
    {
      m_BasinOf[voxel] = static_cast<std::uint32_t>(m_Basins.size());
      m_Islands.push_back({ m_Basins.size() });
      m_Basins.emplace_back();
    }
    const std::uint32_t own = m_BasinOf[voxel] = m_BasinOf[highest];
    m_Basins[own].voxels.push_back(voxel);
    for (const std::size_t basin : m_Touched)
    {
      Join(own, basin, level);
    }
    if (Island & island = m_Islands[FindIsland(own)]; ++island.voxels >= m_MostVoxels)
    {
      island.base = level;
    }
  }

  std::vector<Basin>
  Finish(float floor)
  {
    for (std::size_t index = 0; index < m_Basins.size(); ++index)
    {
      Basin & basin = m_Basins[index];
      basin.base = m_Islands[FindIsland(index)].base.value_or(floor);
      basin.saddle = std::max(basin.saddle, basin.base);
    }
    return std::move(m_Basins);
  }

private:
  static constexpr std::uint32_t Unreached = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t Background = Unreached - 1;

  /** Each basin has an entry, and that of an island's highest basin speaks for the island. */
  struct Island
  {
    std::size_t          higher{};
    std::size_t          voxels{};
    std::optional<float> base{};
  };

  std::size_t
  FindIsland(std::size_t basin)
  {
    while (m_Islands[basin].higher != basin)
    {
      basin = m_Islands[basin].higher = m_Islands[m_Islands[basin].higher].higher;
    }
    return basin;
  }

  void
  Join(std::size_t first, std::size_t second, float level)
  {
    if (FindIsland(first) > FindIsland(second))
    {
      std::swap(first, second);
    }
    const std::size_t higher = FindIsland(first);
    const std::size_t lower = FindIsland(second);
    if (higher != lower)
    {
      m_Basins[lower].parent = first;
      m_Basins[lower].saddle = level;
      m_Islands[lower].higher = higher;
      m_Islands[higher].voxels += m_Islands[lower].voxels;
    }
  }

  const Raster &             m_Image;
  std::size_t                m_MostVoxels;
  std::vector<std::uint32_t> m_BasinOf;
  std::vector<Basin>         m_Basins;
  std::vector<Island>        m_Islands;
  std::vector<std::size_t>   m_Touched;
};
} // namespace

std::vector<Basin>
FindBasins(const Raster & image, float floor, std::size_t mostVoxels)
{
  std::vector<std::pair<float, std::uint32_t>> order;
  for (std::size_t voxel = 0; voxel < image.values.size(); ++voxel)
  {
    if (image.values[voxel] > floor)
    {
      order.emplace_back(-image.values[voxel], static_cast<std::uint32_t>(voxel));
    }
  }
  std::ranges::sort(order);
  Flood flood(image, mostVoxels);
  for (const auto & entry : order)
  {
    flood.Add(entry.second);
  }
  return flood.Finish(floor);
}
} // namespace itk::lot
