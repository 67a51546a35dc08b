#include "Support.h"

#include "grid/Unfold.h"
#include "grid/Warp.h"
#include "statistics/Random.h"

#include <algorithm>
#include <set>

namespace itk::lot::test
{
namespace
{
Raster
PaintField(const Grid & grid, const std::function<Triple(const Triple &)> & vectorAt)
{
  Raster field{ grid, {} };
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    const Raster component = Paint(grid, [&](const Triple & point) { return vectorAt(point)[axis]; });
    field.values.insert(field.values.end(), component.values.begin(), component.values.end());
  }
  return field;
}

/** The least share of the step between two neighbours that is left, along that step, once both have moved. */
double
FindLeastAdvance(const Raster & field)
{
  const Grid &      grid = field.grid;
  const std::size_t voxels = CountVoxels(grid.size);
  const Matrix3     steps = IndexToWorld(grid).linear;
  double            least = INFINITY;
  ForEachVoxel(grid.size, [&](std::size_t voxel, const Shape & index) {
    for (std::size_t axis = 0; axis < grid.dimension; ++axis)
    {
      double advance = 1;
      for (std::size_t row = 0; row < grid.dimension && index[axis] + 1 < grid.size[axis]; ++row)
      {
        const float * here = &field.values[row * voxels + voxel];
        advance += (here[Strides(grid.size)[axis]] - *here) * steps[row][axis] / std::pow(grid.spacing[axis], 2);
      }
      least = std::min(least, advance);
    }
  });
  return least;
}

const std::array ObliqueGrids{ MakeGrid({ 24, 20, 1 }, { 1, 1.5, 1 }, Rotation(0.4, 2)),
                               MakeGrid({ 14, 12, 10 }, { 1, 1.5, 2 }, Rotation(0.4, 3)) };

TEST(Unfold, LeavesASoundFieldAsItIs)
{
  for (const Grid & grid : ObliqueGrids)
  {
    const Raster sound = PaintField(grid, [](const Triple & p) { return Triple{ 3 - 0.7 * p[0], 0.2 * p[0], p[2] }; });
    Raster       field = sound;
    Unfold(field, {}, 0, {});
    EXPECT_EQ(field.values, sound.values);
  }
}

TEST(Unfold, KeepsEveryPairOfNeighboursInOrder)
{
  for (const Grid & grid : ObliqueGrids)
  {
    for (const double wave : { 0.2, 0.6, 2.0 })
    {
      Random random(1, 0);
      Raster field = PaintField(grid, [&](const Triple & p) {
        return Triple{ 2 * std::sin(wave * p[0]) / wave, 0.5 * random.Normal(), std::cos(p[1] + p[2]) };
      });
      ASSERT_LT(FindLeastAdvance(field), 0);
      Unfold(field, {}, 0, {});
      EXPECT_GT(FindLeastAdvance(field), 0.199);
    }
  }
}

TEST(Unfold, MendsANarrowFoldWithoutTouchingTheRest)
{
  Raster field = PaintField(MakeGrid({ 40, 40, 1 }), [](const Triple & p) { return Triple{ 0.3 * p[0], 0, 0 }; });
  const std::vector<float> before = field.values;
  field.values[20 * 40 + 20] += 3;
  Unfold(field, {}, 0, {});
  EXPECT_GT(FindLeastAdvance(field), 0.199);
  EXPECT_TRUE(std::equal(before.begin(), before.begin() + 600, field.values.begin()));
}

TEST(Warp, IsExactForAQuadraticAndAnAffineMap)
{
  for (const Grid & grid : ObliqueGrids)
  {
    const auto   valueAt = [](const Triple & p) { return 100 + 3 * p[0] + 0.02 * p[0] * p[1] - 2 * p[2]; };
    const auto   vectorAt = [](const Triple & p) { return Triple{ 0.4 + 0.02 * p[1], -0.3, 0.05 * p[2] }; };
    const auto   warped = WarpValues(Paint(grid, valueAt).values.data(), PaintField(grid, vectorAt), {});
    const Raster expected = Paint(grid, [&](const Triple & p) {
      return valueAt({ p[0] + vectorAt(p)[0], p[1] + vectorAt(p)[1], p[2] + vectorAt(p)[2] });
    });
    for (const std::size_t x : { 3, 6, 9 })
    {
      const std::size_t voxel = ToOffset(grid.size, { x, 5, grid.size[2] / 2 });
      EXPECT_NEAR(warped[voxel], expected.values[voxel], 1e-3);
    }
  }
}

TEST(Warp, InventsNeitherValuesNorLabels)
{
  for (const Grid & grid : ObliqueGrids)
  {
    const Raster field = PaintField(grid, [](const Triple & p) { return Triple{ std::sin(p[1]), 0.4, 0.1 * p[0] }; });
    const Raster steps = Paint(grid, [](const Triple & p) { return p[0] < 0 ? 0 : p[1] < 0 ? 3 : 40; });
    const auto   values = WarpValues(steps.values.data(), field, {});
    EXPECT_EQ(*std::ranges::min_element(values), 0);
    EXPECT_EQ(*std::ranges::max_element(values), 40);
    const auto labels = WarpLabels({ steps.values.begin(), steps.values.end() }, field, {});
    EXPECT_EQ(std::set(labels.begin(), labels.end()), (std::set{ 0.0, 3.0, 40.0 }));
  }
}
} // namespace
} // namespace itk::lot::test
