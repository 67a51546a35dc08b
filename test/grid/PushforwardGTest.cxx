#include "Support.h"

#include "grid/Ceiling.h"
#include "grid/Pushforward.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::lot::test
{
namespace
{
std::vector<float>
FieldOf(const Grid & grid, const Affine & map)
{
  std::vector<float> field;
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    const Raster component = Paint(grid, [&](const Triple & point) { return map(point)[axis] - point[axis]; });
    field.insert(field.end(), component.values.begin(), component.values.end());
  }
  return field;
}

/** The largest relative departure from a level, within this distance of the world's origin. */
double
Ripple(const Density & density, double level, double radius)
{
  const Raster radii = Paint(density.grid, [](const Triple & p) { return std::hypot(p[0], p[1], p[2]); });
  double       worst = 0;
  for (std::size_t voxel = 0; voxel < density.mass.size(); ++voxel)
  {
    worst = std::max(worst, radii.values[voxel] < radius ? std::abs(density.mass[voxel] / level - 1) : 0);
  }
  return worst;
}

Density
Uniform(const Grid & grid)
{
  return ToDensity(Paint(grid, [](const Triple &) { return 1; }));
}

TEST(Pushforward, ConservesMassWhereTheMapFoldsOrLeavesTheGrid)
{
  for (unsigned int seed = 0; seed < 10; ++seed)
  {
    const Grid grid =
      seed % 2 == 0 ? MakeGrid({ 19, 23, 1 }, { 1, 2, 1 }) : MakeGrid({ 9, 8, 7 }, { 2, 1, 3 }, Rotation(1, 3));
    const Density density = ToDensity(Noise(grid, seed, 0.3));
    const auto    field = Noise(MakeGrid({ density.mass.size(), grid.dimension, 1 }), seed + 20).values;
    const auto    pushed = Pushforward(density, field.data(), std::pow(-3.0, seed), grid, {}).mass;
    EXPECT_NEAR(std::accumulate(pushed.begin(), pushed.end(), 0.0), 1, 1e-5);
    EXPECT_GE(*std::ranges::min_element(pushed), 0);
  }
}

TEST(Pushforward, LeavesTheImageAtTimeZero)
{
  const Density density = ToDensity(Noise(MakeGrid({ 9, 8, 7 }, { 2, 1, 3 }, Rotation(1, 3)), 1, 0.3));
  EXPECT_EQ(Pushforward(density, std::vector<float>(3 * density.mass.size(), 2).data(), 0, density.grid, {}).mass,
            density.mass);
}

TEST(Pushforward, LeavesNoSpeckleWhereTheMapExpands)
{
  const Density density = Uniform(MakeGrid({ 40, 40, 1 }));
  const auto    upright = FieldOf(density.grid, { { { { 2.7, 0, 0 }, { 0, 1.3, 0 }, { 0, 0, 1 } } }, {} });
  EXPECT_LT(Ripple(Pushforward(density, upright.data(), 1, density.grid, {}), density.mass[0] / (2.7 * 1.3), 15), 1e-4);
  const auto oblique = FieldOf(density.grid, { { { { 1.7, 0.4, 0 }, { 0.4, 1.3, 0 }, { 0, 0, 1 } } }, {} });
  EXPECT_LT(Ripple(Pushforward(density, oblique.data(), 1, density.grid, {}), density.mass[0] / (1.7 * 1.3 - 0.16), 15),
            0.04);
}

TEST(Pushforward, FollowsTheGeodesic)
{
  const Grid    grid = MakeGrid({ 50, 60, 40 }, { 1, 0.8, 1.2 }, Rotation(0.4, 3));
  const auto    field = FieldOf(grid, { { { { 1.5, 0, 0 }, { 0, 1.5, 0 }, { 0, 0, 1.5 } } }, { 4, 0, -2 } });
  const Density halfway = Pushforward(ToDensity(Blob(grid, {}, 4)), field.data(), 0.5, grid, {});
  EXPECT_LT(MassDifference(halfway, ToDensity(Blob(grid, { 2, 0, -1 }, 5))), 0.02);
}

TEST(PushLabels, MovesASegmentationWithoutMixingLabels)
{
  const Grid grid = MakeGrid({ 40, 20, 1 });
  const auto paint = [&](double scale) {
    return Paint(grid, [scale](const Triple & p) {
      return std::abs(p[1]) > 4 || std::abs(p[0]) > 6 * scale ? 0 : p[0] < 0 ? 3 : 7;
    });
  };
  const auto field = FieldOf(grid, { { { { 1.7, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } }, {} });
  const auto labelsOf = [](const Raster & image) {
    return std::vector<double>(image.values.begin(), image.values.end());
  };
  EXPECT_EQ(PushLabels(grid, labelsOf(paint(1)), field.data(), 1, grid, {}), labelsOf(paint(1.7)));
  EXPECT_TRUE(
    FailsWith([&] { PushLabels(grid, labelsOf(Noise(grid, 1)), field.data(), 1, grid, {}); }, "whole numbers"));
}

TEST(SpreadAbove, FlattensAPeakAndKeepsItsMassAndPlace)
{
  Density density = ToDensity(Blob(MakeGrid({ 31, 21, 1 }, { 1, 1.5, 1 }), { 2, 0, 0 }, 1));
  SpreadAbove(density, 0.02F);
  EXPECT_NEAR(Peak(density), 0.02, 1e-4);
  EXPECT_NEAR(std::accumulate(density.mass.begin(), density.mass.end(), 0.0), 1, 1e-5);
  EXPECT_NEAR(CentreOfMass(density)[0], 2, 1e-3);
}

TEST(Regrid, IsExactForFlipsAndTurns)
{
  const Density density = ToDensity(Noise(MakeGrid({ 7, 5, 4 }, { 1, 2, 3 }), 1, 0.4));
  Grid          other = MakeGrid({ 4, 7, 5 }, { 3, 1, 2 }, { { { 0, -1, 0 }, { 0, 0, 1 }, { -1, 0, 0 } } });
  other.origin[0] += 3e-4;
  EXPECT_EQ(Regrid(Regrid(density, other, {}), density.grid, {}).mass, density.mass);
}

TEST(Regrid, KeepsAFlatImageFlat)
{
  const Density density = Uniform(MakeGrid({ 30, 30, 30 }));
  for (const double angle : { 0.0, 0.05, 0.3, 0.8 })
  {
    const Grid other = MakeGrid({ 20, 20, 20 }, { 1.3, 1.3, 1.3 }, Rotation(angle, 3));
    EXPECT_LT(Ripple(Regrid(density, other, {}), density.mass[0] * std::pow(1.3, 3), 10), angle == 0 ? 1e-4 : 0.03)
      << angle;
  }
}
} // namespace
} // namespace itk::lot::test
