#include "study/change/Extents.h"

#include "itkMath.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** Returns how many voxels beyond its core a lesion's tail reaches. That follows from how quickly its edge falls, since
 * a tail that was left out would be lost twice: once from the total, and again as background. */
double
ChooseMargin(const Patch & core, const Grid & grid)
{
  // A scanner blurs no further than this many millimetres, so a wider tail is other tissue.
  constexpr double   longestTail = 10;
  const unsigned int dimension = grid.dimension;
  constexpr double   leastMargin = 2;
  constexpr double   tailInDeviations = 1.7;
  if (core.values.empty())
  {
    return 0;
  }
  const double unitBall = dimension == 3 ? 4 * Math::pi / 3 : Math::pi;
  const auto   radiusAbove = [&](float level) {
    const auto voxels =
      std::count_if(core.values.begin(), core.values.end(), [=](float value) { return value >= level; });
    return std::pow(static_cast<double>(voxels) / unitBall, 1.0 / dimension);
  };
  // Each halving of the height gives the width of a Gaussian. Warm tissue and an uneven interior both widen some of
  // them, so the narrowest is taken.
  const auto [edge, peak] = std::ranges::minmax_element(core.values);
  const auto            deviationsAt = [top = *peak](float level) { return std::sqrt(2 * std::log(top / level)); };
  std::optional<double> width;
  for (float level = *edge; 2 * level < *peak; level *= 2)
  {
    const double own = (radiusAbove(level) - radiusAbove(2 * level)) / (deviationsAt(level) - deviationsAt(2 * level));
    width = std::min(own, width.value_or(own));
  }
  const double side = std::pow(VoxelVolume(grid), 1.0 / dimension);
  return std::max(leastMargin, std::min(tailInDeviations * width.value_or(0), longestTail / side));
}

/** Spreads all the cores at once, each by its own margin. Returns every voxel that has an owner. */
VoxelList
AddMargins(Owners & owners, const std::vector<Outline> & outlines, std::size_t scan, const Grid & grid)
{
  VoxelList           owned;
  std::vector<double> margins;
  for (const Outline & outline : outlines)
  {
    owned.insert(owned.end(), outline.cores[scan].voxels.begin(), outline.cores[scan].voxels.end());
    margins.push_back(ChooseMargin(outline.cores[scan], grid));
  }
  // Each voxel remembers the core's voxel from which it was reached, so that margins are round.
  VoxelList origins = owned;
  for (std::size_t at = 0; at < owned.size(); ++at)
  {
    const std::size_t origin = origins[at];
    const Triple      from = ToPoint(ToIndex(grid.size, origin));
    ForEachNeighbour(grid.size, owned[at], [&](std::size_t neighbour, std::size_t) {
      if (owners[neighbour] == 0 &&
          Distance(from, ToPoint(ToIndex(grid.size, neighbour))) <= margins[owners[origin] - 1])
      {
        owners[neighbour] = owners[origin];
        owned.push_back(neighbour);
        origins.push_back(origin);
      }
    });
  }
  return owned;
}
} // namespace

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

void
SetExtents(std::vector<Outline> & outlines, const Grid & grid)
{
  std::array<Owners, 2>    owners{ MarkCores(outlines, 0, grid), MarkCores(outlines, 1, grid) };
  std::array<VoxelList, 2> owned;
  for (std::size_t scan = 0; scan < 2; ++scan)
  {
    owned[scan] = AddMargins(owners[scan], outlines, scan, grid);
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
} // namespace itk::lot
