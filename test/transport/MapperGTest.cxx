#include "Support.h"

#include "grid/Blur.h"
#include "grid/Pushforward.h"
#include "statistics/Gram.h"
#include "statistics/Random.h"
#include "transport/Mapper.h"

#include <cmath>

namespace itk::lot::test
{
namespace
{
struct Layout
{
  std::string name;
  Grid        from;
  Grid        to;
};

void
PrintTo(const Layout & layout, std::ostream * stream)
{
  *stream << layout.name;
}

std::vector<Layout>
ListLayouts()
{
  std::vector<Layout> layouts;
  for (const unsigned int dimension : { 2U, 3U })
  {
    const bool isVolume = dimension == 3;
    const auto grid = [&](std::size_t x, std::size_t y, std::size_t z, Triple spacing, const Matrix3 & direction) {
      spacing[2] = isVolume ? spacing[2] : 1;
      return MakeGrid({ x, y, isVolume ? z : 1 }, spacing, direction);
    };
    const Matrix3 identity = Affine().linear;
    const Grid    plain = grid(48, 48, 48, { 1, 1, 1 }, identity);
    const Grid    rotated = grid(48, 48, 48, { 1, 1, 1 }, Rotation(0.5, dimension));
    const Grid    flipped = grid(48, 48, 48, { 1, 1, 1 }, { { { 0, -1, 0 }, { -1, 0, 0 }, { 0, 0, 1 } } });
    const Grid    anisotropic = grid(96, 48, 60, { 0.5, 1, 0.8 }, identity);
    const Grid    sheared = grid(56, 52, 48, { 1, 1, 1 }, { { { 1, 0.28, 0 }, { 0, 0.96, 0 }, { 0, 0, 1 } } });
    Grid          cropped = grid(41, 43, 42, { 1, 1, 1 }, identity);
    cropped.origin[0] += 2.3;
    const std::string suffix = isVolume ? "3D" : "2D";
    layouts.insert(layouts.end(),
                   { { "Plain" + suffix, plain, plain },
                     { "Rotated" + suffix, rotated, rotated },
                     { "Flipped" + suffix, flipped, flipped },
                     { "Anisotropic" + suffix, anisotropic, anisotropic },
                     { "Sheared" + suffix, sheared, sheared },
                     { "Cropped" + suffix, plain, cropped },
                     { "ToFlipped" + suffix, plain, flipped },
                     { "ToRotated" + suffix, plain, rotated },
                     { "ToFiner" + suffix, plain, anisotropic } });
  }
  return layouts;
}

/** An affine map with a symmetric positive matrix is the gradient of a convex function, so it is the optimal map from
 * any density to its image. */
class KnownMap : public testing::TestWithParam<Layout>
{
protected:
  static void
  Check(const Affine & start, const Affine & map)
  {
    const Density      from = ToDensity(Gaussian(GetParam().from, start));
    const TransportMap result = Mapper(from, {}, {}).Map(ToDensity(Gaussian(GetParam().to, Compose(map, start))), {});
    EXPECT_LT(MapError(from, result.field, map), 0.05);
    const double distance = MapError(from, std::vector<float>(result.field.size()), map);
    EXPECT_NEAR(std::sqrt(result.summary.squaredDistance), distance, 0.03);
  }

  static Affine
  Round()
  {
    return { { { { 4, 0, 0 }, { 0, 4, 0 }, { 0, 0, 4 } } }, {} };
  }

  static double
  InVolume(double value)
  {
    return GetParam().from.dimension == 3 ? value : 0;
  }
};

TEST_P(KnownMap, Translation)
{
  Check(Round(), { Affine().linear, { 3.4, -2.2, InVolume(1.5) } });
}

TEST_P(KnownMap, Scaling)
{
  Check(Round(), { { { { 1.25, 0, 0 }, { 0, 1.25, 0 }, { 0, 0, 1.25 } } }, {} });
}

TEST_P(KnownMap, CorrelatedGaussians)
{
  Check({ { { { 4, 1.5, 0 }, { 0, 3.5, InVolume(-1) }, { 0, 0, 4 } } }, {} },
        { { { { 1.1, -0.25, InVolume(0.1) }, { -0.25, 0.95, 0 }, { InVolume(0.1), 0, 1 } } }, { 1, -1, 0 } });
}

INSTANTIATE_TEST_SUITE_P(Grids, KnownMap, testing::ValuesIn(ListLayouts()), [](const auto & layout) {
  return layout.param.name;
});

TEST(Mapper, MapsAnImageToItselfByZero)
{
  for (const Shape & size : { Shape{ 33, 20, 1 }, Shape{ 12, 17, 9 } })
  {
    const Density      image = ToDensity(Noise(MakeGrid(size), 1, 0.3));
    const TransportMap map = Mapper(image, {}, {}).Map(image, {});
    EXPECT_LT(MapError(image, map.field, {}), 2e-3);
  }
}

TEST(Mapper, TakesZerosAnywhere)
{
  for (unsigned int seed = 0; seed < 12; ++seed)
  {
    const Grid    grid = MakeGrid(seed % 2 == 0 ? Shape{ 31, 26, 1 } : Shape{ 11, 9, 13 });
    const Density from = ToDensity(Noise(grid, seed, 0.08 * seed));
    const Density to = ToDensity(Noise(grid, seed + 50, 0.99 - 0.08 * seed));
    const auto    field = Mapper(from, {}, {}).Map(to, {}).field;
    for (std::size_t axis = 0; axis < grid.dimension; ++axis)
    {
      double mean = 0;
      for (std::size_t voxel = 0; voxel < from.mass.size(); ++voxel)
      {
        const float displacement = field[axis * from.mass.size() + voxel];
        ASSERT_TRUE(from.mass[voxel] > 0 ? std::isfinite(displacement) : displacement == 0);
        mean += from.mass[voxel] * displacement;
      }
      EXPECT_NEAR(mean, CentreOfMass(to)[axis] - CentreOfMass(from)[axis], 0.02) << "seed " << seed;
    }
  }
}

TEST(Mapper, IgnoresScaleFlipsAndTheOrderOfAxes)
{
  const Triple spacing{ 1, 1.5, 2 };
  for (unsigned int seed = 0; seed < 12; ++seed)
  {
    const Grid grid = MakeGrid({ 13, 10, 9 }, spacing);
    Grid       stored{ 3, {}, {}, {}, {} };
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const std::size_t world = (seed + axis * (1 + seed / 6)) % 3;
      stored.size[axis] = grid.size[world];
      stored.spacing[axis] = spacing[world];
      stored.direction[world][axis] = (seed >> axis) % 2 == 0 ? 1 : -1;
    }
    stored = MakeGrid(stored.size, stored.spacing, stored.direction);
    const auto restore = [&](Density density) {
      density.total *= std::pow(10, seed);
      return ToDensity(ToImage(Regrid(density, stored, {})));
    };
    const Density      from = ToDensity(Noise(grid, seed, 0.1));
    const Density      to = ToDensity(Blob(grid, { 2, -1, 1 }, 5));
    const TransportMap plain = Mapper(from, {}, {}).Map(to, {});
    const TransportMap other = Mapper(restore(from), {}, {}).Map(restore(to), {});
    EXPECT_NEAR(other.summary.squaredDistance / plain.summary.squaredDistance, 1, 5e-3);
    EXPECT_LT(MassDifference(Pushforward(restore(from), other.field.data(), 1, grid, {}),
                             Pushforward(from, plain.field.data(), 1, grid, {})),
              5e-3);
  }
}

TEST(Mapper, TakesSidesOfOneAndTwo)
{
  for (const Shape & size :
       { Shape{ 2, 2, 1 }, Shape{ 2, 9, 2 }, Shape{ 1, 7, 1 }, Shape{ 1, 1, 1 }, Shape{ 1, 1, 6 } })
  {
    const Density from = ToDensity(Noise(MakeGrid(size), 3));
    Density       to = from;
    to.grid.origin[1] += 5;
    EXPECT_LT(MapError(from, Mapper(from, {}, {}).Map(to, {}).field, { Affine().linear, { 0, 5, 0 } }), 1e-3);
  }
}

TEST(Mapper, KeepsItsPrecisionOverLongDistances)
{
  // Faint corners stretch both supports over the whole grid, so the potentials reach a million.
  const Grid grid = MakeGrid({ 1500, 24, 1 });
  const auto withCorners = [&](double x) {
    Raster image = Blob(grid, { x, 0, 0 }, 3);
    image.values.front() = image.values.back() = 1e-12F;
    return ToDensity(image);
  };
  const Density from = withCorners(-600);
  EXPECT_LT(MapError(from, Mapper(from, {}, {}).Map(withCorners(600), {}).field, { Affine().linear, { 1200, 0, 0 } }),
            0.05);
}

TEST(Mapper, NeedsFewEvaluationsWithAHotSpot)
{
  for (unsigned int seed = 0; seed < 12; ++seed)
  {
    Random     random(7, seed);
    const Grid grid = MakeGrid(seed % 2 == 0 ? Shape{ 120, 100, 1 } : Shape{ 36, 30, 32 });
    const auto draw = [&](bool isHot) {
      const Triple centre{ 20 * random.Uniform() - 10, 20 * random.Uniform() - 10, 0 };
      Raster       image = Blob(grid, centre, 0.5 + 2.5 * random.Uniform());
      for (float & value : image.values)
      {
        value = 1 + (isHot ? 1000 * value : 0);
      }
      return ToDensity(image);
    };
    const Density from = draw(seed % 3 != 0);
    EXPECT_LE(Mapper(from, {}, {}).Map(draw(seed % 3 != 1), {}).summary.evaluations, 30) << "seed " << seed;
  }
}

TEST(Mapper, ConvergesWhenAFewVoxelsHoldMostOfTheMass)
{
  const auto draw = [](unsigned int seed) {
    const Grid         grid = MakeGrid({ 160, 160, 1 });
    std::vector<float> field;
    MakeSmoothing(grid, 3.5).Apply(Noise(grid, seed).values.data(), field);
    const Eigen::ArrayXf centred = Eigen::ArrayXf::Map(field.data(), Count(field)) - field[80 * 160 + 80];
    const Eigen::ArrayXf values = (8 * centred / std::sqrt(centred.square().mean())).exp();
    return ToDensity({ grid, { values.data(), values.data() + values.size() } });
  };
  for (unsigned int seed = 0; seed < 4; ++seed)
  {
    const Density from = draw(seed);
    EXPECT_LE(Mapper(from, {}, {}).Map(draw(seed + 10), {}).summary.evaluations, 600) << "seed " << seed;
  }
}

TEST(Mapper, ResolvesMotionWithinThickSlices)
{
  for (const Triple & spacing : { Triple{ 1, 1, 1 }, Triple{ 1, 1, 2 }, Triple{ 1, 1, 7 }, Triple{ 1, 20, 1 } })
  {
    const auto pair = [&](double gap) {
      return ToDensity(Paint(MakeGrid({ 40, 7, 7 }, spacing), [&](const Triple & p) {
        return std::exp(-std::pow(std::abs(p[0]) - gap, 2) / 8 -
                        std::pow(std::hypot(p[1] / spacing[1], p[2] / spacing[2]), 2));
      }));
    };
    const Density from = pair(7);
    EXPECT_NEAR(std::sqrt(Mapper(from, {}, {}).Map(pair(4), {}).summary.squaredDistance), 3, 0.1) << spacing[2];
  }
}

TEST(Mapper, KeepsTheCostOnThickSlices)
{
  const Grid    grid = MakeGrid({ 64, 64, 16 }, { 1, 1, 4 });
  const Affine  start{ { { { 6, 0, 0 }, { 0, 6, 0 }, { 0, 0, 7 } } }, {} };
  const Affine  map{ { { { 1.1, 0, 0.2 }, { 0, 1, 0 }, { 0.2, 0, 0.9 } } }, { 1, 0, 1.5 } };
  const Density from = ToDensity(Gaussian(grid, start));
  EXPECT_LT(MapError(from, Mapper(from, {}, {}).Map(ToDensity(Gaussian(grid, Compose(map, start))), {}).field, map),
            0.12);
}

TEST(Mapper, GivesOneResultAtAnyThreadCount)
{
  const Grid    grid = MakeGrid({ 50, 45, 40 });
  const Density from = ToDensity(Noise(grid, 1));
  const Density to = ToDensity(Blob(grid, { 2, 0, 0 }, 12));
  const auto    field = Mapper(from, {}, {}).Map(to, {}).field;
  EXPECT_EQ(Mapper(from, {}, Execution(3)).Map(to, Execution(3)).field, field);
  EXPECT_EQ(Pushforward(from, field.data(), 1, grid, Execution(3)).mass,
            Pushforward(from, field.data(), 1, grid, {}).mass);
}

TEST(Mapper, GivesOneResultWhateverItSolvedBefore)
{
  const Density from = ToDensity(Noise(MakeGrid({ 21, 19, 1 }), 1));
  const Density to = ToDensity(Noise(MakeGrid({ 17, 18, 1 }), 2, 0.5));
  const Mapper  used(from, {}, {});
  used.Map(ToDensity(Noise(MakeGrid({ 60, 45, 1 }), 3)), {});
  EXPECT_EQ(used.Map(to, {}).field, Mapper(from, {}, {}).Map(to, {}).field);
}

TEST(Mapper, RefusesToReturnAnUnconvergedMap)
{
  const Grid    grid = MakeGrid({ 40, 40, 1 });
  const Density from = ToDensity(Noise(grid, 1, 0.9));
  MapOptions    options;
  options.maximumEvaluations = 2;
  EXPECT_TRUE(
    FailsWith([&] { Mapper(from, options, {}).Map(ToDensity(Noise(grid, 2, 0.9)), {}); }, "did not converge"));
}

TEST(Density, NamesWhatIsNotOne)
{
  const Grid grid = MakeGrid({ 2, 2, 1 });
  EXPECT_TRUE(FailsWith([&] { ToDensity({ grid, { 0, 0, NAN, 0 } }); }, "no positive mass"));
  EXPECT_TRUE(FailsWith([&] { ToDensity({ grid, { 1, INFINITY, 0, 0 } }); }, "infinite"));
  EXPECT_TRUE(FailsWith([&] { ToDensity({ grid, { 1, -1, 1, -1 } }); }, "negative"));
  EXPECT_EQ(ToDensity({ grid, { 3, NAN, -0.1F, 1 } }).mass, (std::vector<float>{ 0.75, 0, 0, 0.25 }));
}
} // namespace
} // namespace itk::lot::test
