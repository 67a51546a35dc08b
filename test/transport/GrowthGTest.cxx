#include "Support.h"

#include "grid/Pushforward.h"
#include "transport/Growth.h"
#include "transport/TangentSpace.h"

#include <algorithm>
#include <numeric>

namespace itk::lot::test
{
namespace
{
struct Lesion
{
  Triple centre;
  double peak;
};

Density
PaintLesions(const Grid & grid, const std::vector<Lesion> & lesions, double background = 0)
{
  return ToDensity(Paint(grid, [&](const Triple & p) {
    double value = background;
    for (const auto & [centre, peak] : lesions)
    {
      value +=
        peak * std::exp(-std::pow(std::hypot(p[0] - centre[0], p[1] - centre[1], p[2] - centre[2]) / 2.5, 2) / 2);
    }
    return value;
  }));
}

MapOptions
WithReach(double reach)
{
  MapOptions options;
  options.reach = reach;
  return options;
}

TransportMap
MapWithTotals(const Density & from, const Density & to, double reach)
{
  return Mapper(from, WithReach(reach), {}).Map(to, {}, to.total / from.total);
}

/** The L1 error, as a share of the target's total, so that a wrong total counts too. */
double
MeasureRoundTrip(const Density & from, const Density & to, const TransportMap & map)
{
  const MapImages images{ { from.grid, map.field },
                          { from.grid, map.growth },
                          ToImage({ to.grid, map.newMass, from.total }) };
  const Density   pushed = ToDensity(PushWithGrowth(ToImage(from), images, 1, to.grid, {}));
  return MassDifference(pushed, to) + std::abs(pushed.total / to.total - 1);
}

/** The mean growth, and the root-mean-square displacement, of the mass on one side of x = 0. */
std::pair<double, double>
MeasureSide(Density from, const TransportMap & map, double side)
{
  ForEachVoxel(from.grid.size, [&](std::size_t voxel, const Shape & index) {
    from.mass[voxel] *= side * IndexToWorld(from.grid)(ToPoint(index))[0] > 0 ? 1 : 0;
  });
  from = ToDensity({ from.grid, from.mass });
  return { std::inner_product(from.mass.begin(), from.mass.end(), map.growth.begin(), 0.0),
           MapError(from, map.field, {}) };
}

std::vector<std::pair<Grid, Grid>>
ListGrids()
{
  const Grid plain = MakeGrid({ 56, 36, 28 });
  const Grid flipped = MakeGrid({ 36, 56, 28 }, { 1, 1, 1 }, { { { 0, -1, 0 }, { -1, 0, 0 }, { 0, 0, 1 } } });
  const Grid rotated = MakeGrid({ 56, 44, 36 }, { 1, 1, 1 }, Rotation(0.3, 3));
  const Grid anisotropic = MakeGrid({ 56, 30, 14 }, { 1, 1.2, 2 });
  const Grid sheared = MakeGrid({ 64, 38, 28 }, { 1, 1, 1 }, { { { 1, 0.28, 0 }, { 0, 0.96, 0 }, { 0, 0, 1 } } });
  Grid       shifted = MakeGrid({ 71, 31, 41 });
  shifted.origin[0] -= 3.2;
  return { { plain, plain },     { flipped, flipped }, { rotated, rotated }, { anisotropic, anisotropic },
           { sheared, sheared }, { plain, flipped },   { plain, shifted },   { plain, rotated } };
}

TEST(Growth, OneLesionDoublesWhileTheOtherStays)
{
  for (const auto & [fromGrid, toGrid] : ListGrids())
  {
    SCOPED_TRACE(DescribeSize(fromGrid) + " to " + DescribeSize(toGrid));
    const Density      from = PaintLesions(fromGrid, { { { -13, 0, 0 }, 1 }, { { 13, 0, 0 }, 1 } });
    const Density      to = PaintLesions(toGrid, { { { -13, 0, 0 }, 1 }, { { 13, 0, 0 }, 2 } });
    const TransportMap map = MapWithTotals(from, to, 6);
    EXPECT_NEAR(MeasureSide(from, map, 1).first, 2, 0.02);
    EXPECT_NEAR(MeasureSide(from, map, -1).first, 1, 0.01);
    EXPECT_LT(MeasureSide(from, map, -1).second, 0.05);
    // Half of the mass has its root multiplied by that of two.
    EXPECT_NEAR(std::sqrt(map.summary.squaredDistance), 6 * (std::sqrt(2) - 1) / std::sqrt(2), 0.05);
  }
}

TEST(Growth, SplitsAShiftAlikeOnEveryGrid)
{
  std::optional<double> expected;
  for (const auto & [fromGrid, toGrid] : ListGrids())
  {
    SCOPED_TRACE(DescribeSize(fromGrid) + " to " + DescribeSize(toGrid));
    const Density      from = PaintLesions(fromGrid, { { { 0, 0, 0 }, 1 } });
    const Density      to = PaintLesions(toGrid, { { { 2, 1, -1 }, 1 } });
    const TransportMap map = MapWithTotals(from, to, 6);
    const double       moved = MapError(from, map.field, {});
    EXPECT_NEAR(moved / expected.emplace(expected.value_or(moved)), 1, 0.05);
    EXPECT_LT(MeasureRoundTrip(from, to, map), 0.05);
  }
  // For Gaussians of variance 6.25, the share that moves is 1 / (1 + 4 variance / reach^2).
  EXPECT_NEAR(expected.value_or(0), std::sqrt(6) / (1 + 25.0 / 36), 0.1);
}

TEST(Growth, IsTheRatioOfTotalsForAScaledCopy)
{
  for (const double reach : { 0.3, 3.0, 50.0, 1e9 })
  {
    const Density from = ToDensity(Noise(MakeGrid({ 25, 20, 12 }), 1, 0.2));
    Density       to = from;
    to.total *= 7;
    const TransportMap map = MapWithTotals(from, to, reach);
    EXPECT_LT(MapError(from, map.field, {}), 3e-3) << reach;
    for (const float growth : map.growth)
    {
      ASSERT_NEAR(growth, 7, 0.03) << reach;
    }
    EXPECT_NEAR(Mapper(from, WithReach(reach), {}).Map(to, {}).growth.at(100), 1, 0.005) << reach;
  }
}

TEST(Growth, HasBalancedTransportAsItsLimit)
{
  const Grid         grid = MakeGrid({ 56, 36, 1 });
  const Density      from = PaintLesions(grid, { { { -13, 0, 0 }, 1 }, { { 6, 3, 0 }, 1 } }, 0.05);
  const Density      to = PaintLesions(grid, { { { -10, 0, 0 }, 1 }, { { 13, 0, 0 }, 2 } }, 0.05);
  const TransportMap balanced = Mapper(from, {}, {}).Map(to, {});
  for (const double reach : { 1e3, 1e4, 1e7, 1e30 })
  {
    TransportMap map = Mapper(from, WithReach(reach), {}).Map(to, {});
    EXPECT_NEAR(map.summary.squaredDistance / balanced.summary.squaredDistance, 1, 0.01) << reach;
    std::transform(map.field.begin(), map.field.end(), balanced.field.begin(), map.field.begin(), std::minus<>());
    EXPECT_LT(MapError(from, map.field, {}), 0.03) << reach;
  }
}

TEST(Growth, SetsAsideMassWithNoTemplateNearIt)
{
  const Grid    grid = MakeGrid({ 64, 30, 28 });
  const Density from = PaintLesions(grid, { { { -16, 0, 0 }, 1 } });
  const Density to = PaintLesions(grid, { { { -16, 0, 0 }, 1 }, { { 16, 0, 0 }, 0.5 } });
  TransportMap  map = MapWithTotals(from, to, 6);
  EXPECT_NEAR(std::accumulate(map.newMass.begin(), map.newMass.end(), 0.0), 0.5, 1e-3);
  EXPECT_NEAR(MeasureSide(from, map, -1).first, 1, 0.005);
  EXPECT_LT(MeasureRoundTrip(from, to, map), 0.005);

  Density apart = from;
  apart.grid.origin[0] += 500;
  map = MapWithTotals(from, apart, 6);
  EXPECT_LT(MeasureRoundTrip(from, apart, map), 1e-5);
  EXPECT_NEAR(map.summary.squaredDistance, 2 * 36, 1e-3);
}

TEST(Growth, LeavesAVanishedLesionWhereItWas)
{
  const Grid         grid = MakeGrid({ 64, 30, 1 });
  const Density      from = PaintLesions(grid, { { { -16, 0, 0 }, 1 }, { { 16, 0, 0 }, 1 } });
  const TransportMap map = MapWithTotals(from, PaintLesions(grid, { { { -16, 0, 0 }, 1 } }), 4);
  EXPECT_LT(MeasureSide(from, map, 1).first, 1e-3);
  EXPECT_LT(MeasureSide(from, map, 1).second, 1);
}

TEST(Growth, TakesZerosAnywhereAndGivesOneResultAtAnyThreadCount)
{
  for (unsigned int seed = 0; seed < 12; ++seed)
  {
    const Grid         grid = MakeGrid(seed % 2 == 0 ? Shape{ 31, 26, 1 } : Shape{ 41, 39, 23 });
    const Density      from = ToDensity(Noise(grid, seed, 0.09 * seed));
    const Density      to = ToDensity(Noise(grid, seed + 50, 0.99 - 0.08 * seed));
    const MapOptions   options = WithReach(seed % 3 == 0 ? AutoReach : 0.5 * seed);
    const TransportMap map = Mapper(from, options, {}).Map(to, {});
    EXPECT_NEAR(std::inner_product(from.mass.begin(), from.mass.end(), map.growth.begin(), 0.0) +
                  std::accumulate(map.newMass.begin(), map.newMass.end(), 0.0),
                1,
                1e-4)
      << "seed " << seed;
    EXPECT_EQ(Mapper(from, options, Execution(3)).Map(to, Execution(3)).growth, map.growth);
  }
}

TEST(Reach, IsAQuarterOfTheRadiusAndAtLeastTwoVoxels)
{
  const Density wide = ToDensity(Blob(MakeGrid({ 120, 120, 1 }), {}, 10));
  EXPECT_NEAR(ResolveReach(WithReach(AutoReach), wide).reach, 10 * std::sqrt(2) / 4, 1e-3);
  EXPECT_EQ(ResolveReach(WithReach(AutoReach), ToDensity(Blob(MakeGrid({ 9, 9, 9 }, { 1, 1, 3 }), {}, 1))).reach, 6);
  MapOptions exact = WithReach(AutoReach);
  exact.solver = SolverKind::Exact;
  EXPECT_EQ(ResolveReach(exact, wide).reach, NoReach);
  exact.reach = 5;
  EXPECT_TRUE(FailsWith([&] { ResolveReach(exact, wide); }, "the exact solver is balanced"));
  for (const double reach : { -1.0, std::nan("") })
  {
    EXPECT_TRUE(FailsWith([&] { Validate(WithReach(reach)); }, "a positive length"));
  }
}

TEST(TangentSpace, ReturnsToTheImageAndMeasuresTheMap)
{
  const Grid    grid = MakeGrid({ 72, 30, 1 });
  const Density from = PaintLesions(grid, { { { -20, 0, 0 }, 1 }, { { -8, 0, 0 }, 1 } });
  const Density to = PaintLesions(grid, { { { -19, 1, 0 }, 0.4 }, { { -8, 0, 0 }, 2 }, { { 24, 0, 0 }, 1 } });
  for (const bool usesTotals : { false, true })
  {
    const TangentSpace  space(from, WithReach(5), usesTotals);
    const TangentVector vector = TangentSpace::Logarithm(space, {})(to, {});
    const Density       image = space.Exponential(vector, {});
    EXPECT_LT(MassDifference(image, to), 0.02);
    EXPECT_NEAR(image.total / (usesTotals ? to.total : from.total), 1, 1e-3);
    const TransportMap map = Mapper(from, WithReach(5), {}).Map(to, {}, usesTotals ? to.total / from.total : 1);
    EXPECT_NEAR(space.SquaredLength(vector) / map.summary.squaredDistance, 1, 1e-3);
    const Density pushed = ToDensity(PushWithGrowth(ToImage(from), space.ToMap(vector), 1, grid, {}));
    EXPECT_LT(MassDifference(pushed, image), 1e-3);
  }
}
} // namespace
} // namespace itk::lot::test
