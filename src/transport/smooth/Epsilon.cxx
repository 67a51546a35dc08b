#include "transport/smooth/Epsilon.h"

#include "grid/Geometry.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** In units of the root of epsilon. At 2, displacements are already drawn towards whole voxels by a tenth of one. */
constexpr double LongestPiece = 1.5;
} // namespace

double
FindBlurSide(const Grid & grid)
{
  std::vector<double> sides(grid.spacing.begin(), grid.spacing.begin() + grid.dimension);
  std::ranges::sort(sides);
  return std::min(sides[grid.dimension - 2], 2 * sides[0]);
}

Grid
SplitThickVoxels(const Grid & grid, double epsilon)
{
  Grid split = grid;
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    // The allowance keeps rounding in a header from changing the count.
    split.spacing[axis] /= std::ceil(grid.spacing[axis] / (LongestPiece * std::sqrt(epsilon)) - 1e-3);
  }
  return split.spacing == grid.spacing ? grid : Covering(grid, split);
}
} // namespace itk::lot
