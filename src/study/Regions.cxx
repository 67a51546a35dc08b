#include "study/Regions.h"

#include "base/Error.h"
#include "grid/Geometry.h"

namespace itk::lot
{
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
    const auto place = FindNearestVoxel(atlas.grid.size, toAtlas(ToPoint(index)));
    if (const double label = place ? atlas.values[*place] : 0; label > 0)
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
