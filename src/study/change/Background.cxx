#include "study/change/Background.h"

#include "itkMath.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** Returns the hole's voxels that are connected to the seed, and takes them out of the hole. */
VoxelList
TakePiece(std::vector<bool> & isHole, const Shape & shape, std::size_t seed)
{
  VoxelList piece{ seed };
  isHole[seed] = false;
  for (std::size_t at = 0; at < piece.size(); ++at)
  {
    ForEachNeighbour(shape, piece[at], [&](std::size_t neighbour, std::size_t) {
      if (isHole[neighbour])
      {
        isHole[neighbour] = false;
        piece.push_back(neighbour);
      }
    });
  }
  std::ranges::sort(piece);
  return piece;
}

/** Solves Laplace's equation on the piece by successive over-relaxation, which takes a few sweeps for each voxel of
 * its width. */
void
Interpolate(std::vector<float> & values, const Grid & grid, const VoxelList & piece)
{
  constexpr std::size_t sweepsPerVoxel = 4;
  const Shape           box = Window(grid, piece, 1).GetGrid().size;
  const std::size_t     width = *std::ranges::max_element(box);
  const double          relaxation = 2 / (1 + Math::pi / static_cast<double>(width + 2));
  Triple                weights{};
  std::ranges::transform(grid.spacing, weights.begin(), [](double side) { return 1 / side / side; });
  for (const std::size_t voxel : piece)
  {
    values[voxel] = 0;
  }
  for (std::size_t sweep = 0; sweep < sweepsPerVoxel * width; ++sweep)
  {
    for (const std::size_t voxel : piece)
    {
      double sum = 0;
      double weight = std::numeric_limits<double>::min();
      ForEachNeighbour(grid.size, voxel, [&](std::size_t neighbour, std::size_t axis) {
        sum += weights[axis] * values[neighbour];
        weight += weights[axis];
      });
      values[voxel] += static_cast<float>(relaxation * (sum / weight - values[voxel]));
    }
  }
}
} // namespace

std::vector<float>
EstimateBackground(const Raster & scan, const VoxelList & lesions)
{
  std::vector<bool> isHole(scan.values.size());
  for (const std::size_t voxel : lesions)
  {
    isHole[voxel] = true;
    ForEachNeighbour(scan.grid.size, voxel, [&](std::size_t neighbour, std::size_t) { isHole[neighbour] = true; });
  }
  std::vector<float> background = scan.values;
  for (const std::size_t voxel : lesions)
  {
    if (isHole[voxel])
    {
      Interpolate(background, scan.grid, TakePiece(isHole, scan.grid.size, voxel));
    }
  }
  return background;
}
} // namespace itk::lot
