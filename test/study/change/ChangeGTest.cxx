#include "Phantom.h"

#include "study/change/Background.h"
#include "study/change/Change.h"

#include <algorithm>
#include <numeric>

namespace itk::lot::test
{
namespace
{
constexpr Triple Left{ -24, 0, 0 };
constexpr Triple Right{ 24, 0, 0 };

class Changes : public testing::TestWithParam<Tissue>
{
protected:
  Change
  Follow(const Raster & before, const Raster & after, const LabelImage * regions = nullptr) const
  {
    return MeasureChange({ MakeScan(before), MakeScan(after) }, m_Options, m_Setup, regions, Execution(m_Threads));
  }

  Change
  Follow(const std::vector<Hotspot> & before, const std::vector<Hotspot> & after, const LabelImage * regions = nullptr)
  {
    m_Setup.options.useTotal = true;
    return Follow(PaintLesions(m_Grid, before, GetParam(), 1), PaintLesions(m_Grid, after, GetParam(), 2), regions);
  }

  /** Returns the lesion that was, or has appeared, nearest to the point. */
  static LesionChange
  At(const Change & change, const Triple & point)
  {
    const auto distance = [&](const LesionChange & lesion) {
      return Distance((lesion.status == LesionStatus::New ? lesion.after : lesion.before).centroid, point);
    };
    return *std::ranges::min_element(
      change.lesions, [&](const auto & first, const auto & second) { return distance(first) < distance(second); });
  }

  std::size_t
  VoxelAt(const Triple & point) const
  {
    return FindNearestVoxel(m_Grid.size, Invert(IndexToWorld(m_Grid))(point)).value_or(0);
  }

  LabelImage
  DrawBalls(const std::vector<std::pair<double, Triple>> & balls, double radius) const
  {
    LabelImage labels{ m_Grid, std::vector<double>(CountVoxels(m_Grid.size)) };
    ForEachVoxel(m_Grid.size, [&](std::size_t voxel, const Shape & index) {
      for (const auto & [label, centre] : balls)
      {
        labels.values[voxel] += Distance(IndexToWorld(m_Grid)(ToPoint(index)), centre) < radius ? label : 0;
      }
    });
    return labels;
  }

  Grid             m_Grid = MakeGrid({ 64, 52, 32 }, { 2, 2, 2 });
  ChangeOptions    m_Options;
  PreparationSetup m_Setup;
  unsigned int     m_Threads{ 1 };
};

INSTANTIATE_TEST_SUITE_P(Backgrounds, Changes, testing::Values(Tissue::None, Tissue::Even, Tissue::Noisy));

TEST_P(Changes, OneLesionDoublesAndTheOtherStays)
{
  const Change change = Follow({ { Left }, { Right } }, { { Left, 2 }, { Right } });
  ASSERT_EQ(change.lesions.size(), 2U);
  const LesionChange doubled = At(change, Left);
  const LesionChange same = At(change, Right);
  EXPECT_EQ(doubled.label, 1);
  EXPECT_NEAR(doubled.ratio, 2, 0.05);
  EXPECT_NEAR(doubled.after.peak / doubled.before.peak, 2, 0.1);
  EXPECT_NEAR(same.ratio, 1, 0.02);
  EXPECT_LT(same.shift, 0.2);
  // A Gaussian of this width has a total of 1969, and reaches 40% of its peak in 1299 cubic millimetres.
  EXPECT_NEAR(same.before.total, 1969, 200);
  EXPECT_NEAR(same.before.volume, 1299, 250);
  EXPECT_NEAR(change.growth.values[VoxelAt(Left)], 100, 10);
  EXPECT_NEAR(change.growth.values[VoxelAt(Right)], 0, 3);
  EXPECT_LT(std::abs(change.displacement.values[VoxelAt(Right)]), 0.2);
  EXPECT_LT(change.reach, 10);
}

TEST_P(Changes, ALesionDoublesInVolume)
{
  const Change change = Follow({ { Left, 1, 6 } }, { { Left, 1, 6 * std::cbrt(2.0) } });
  ASSERT_EQ(change.lesions.size(), 1U);
  EXPECT_NEAR(change.lesions[0].ratio, 2, 0.2);
  EXPECT_NEAR(change.lesions[0].after.volume / change.lesions[0].before.volume, 2, 0.2);
}

TEST_P(Changes, AShiftIsMeasuredAndMapped)
{
  const Change change = Follow({ { Left }, { Right } }, { { { -24, 8, 0 } }, { Right } });
  ASSERT_EQ(change.lesions.size(), 2U);
  const LesionChange moved = At(change, Left);
  EXPECT_NEAR(moved.shift, 8, 0.2);
  EXPECT_NEAR(moved.ratio, 1, 0.04);
  EXPECT_NEAR(change.displacement.values[CountVoxels(m_Grid.size) + VoxelAt(Left)], 8, 1);
}

TEST_P(Changes, LesionsAppearAndGo)
{
  const Triple above{ 0, 24, 6 };
  const Change change = Follow({ { Left }, { Right } }, { { Left }, { above, 0.7, 4 } });
  ASSERT_EQ(change.lesions.size(), 3U);
  EXPECT_EQ(At(change, above).status, LesionStatus::New);
  EXPECT_EQ(At(change, Right).status, LesionStatus::Gone);
  EXPECT_NEAR(At(change, Left).ratio, 1, 0.02);
  EXPECT_GT(change.newUptake.values[VoxelAt(above)], 0.55);
  EXPECT_EQ(change.growth.values[VoxelAt(Right)], -100);
  EXPECT_LT(change.roundTrip, 0.05);
}

TEST_P(Changes, TheOnlyLesionMayBeNew)
{
  m_Setup.options.useTotal = true;
  const Change change = Follow(PaintLesions(m_Grid, {}, Tissue::Even), PaintLesions(m_Grid, { { Left } }, GetParam()));
  ASSERT_EQ(change.lesions.size(), 1U);
  EXPECT_EQ(change.lesions[0].status, LesionStatus::New);
}

TEST_P(Changes, NeighboursThatMoveTogetherKeepTheirNames)
{
  const Change change =
    Follow({ { { -16, 0, 0 }, 1, 4 }, { { 0, 0, 0 }, 1, 4 } }, { { { -5, 0, 0 }, 1, 4 }, { { 11, 0, 0 }, 1, 4 } });
  ASSERT_EQ(change.lesions.size(), 2U);
  for (const LesionChange & lesion : change.lesions)
  {
    EXPECT_NEAR(lesion.shift, 11, 0.5);
    EXPECT_NEAR(lesion.ratio, 1, 0.07);
  }
}

TEST_P(Changes, ALesionThatComesToTouchAnotherIsNotGone)
{
  const Change change = Follow({ { { -14, 0, 0 } }, { { 14, 0, 0 } } }, { { { -14, 0, 0 } }, { { 2, 0, 0 } } });
  ASSERT_EQ(change.lesions.size(), 2U);
  EXPECT_NEAR(At(change, Left).ratio, 1, 0.1);
  EXPECT_NEAR(At(change, Right).ratio, 1, 0.1);
  EXPECT_NEAR(At(change, Right).shift, 12, 1);
}

TEST_P(Changes, ALesionThatANeighbourEngulfsIsNotGone)
{
  const Change change =
    Follow({ { { -10, 0, 0 } }, { { 10, 0, 0 }, 0.6 } }, { { { -10, 0, 0 }, 2, 8 }, { { 10, 0, 0 }, 0.6 } });
  ASSERT_EQ(change.lesions.size(), 2U);
  const LesionChange & large = change.lesions[0];
  const LesionChange & small = change.lesions[1];
  EXPECT_NEAR((large.after.total + small.after.total) / (large.before.total + small.before.total), 5.5, 0.55);
  EXPECT_GT(large.ratio, 1.5 * small.ratio);
  EXPECT_NE(change.notes.back().find("Lesions 1, 2 have merged"), std::string::npos);
  EXPECT_EQ(At(change, Right).status, LesionStatus::Persistent);
}

TEST_P(Changes, ALesionWithTwoPeaksIsOne)
{
  const Change change = Follow({ { { -8, 0, 0 } }, { { 8, 0, 0 } } }, { { { -8, 0, 0 }, 0.5 }, { { 8, 0, 0 }, 0.5 } });
  ASSERT_EQ(change.lesions.size(), 1U);
  EXPECT_NEAR(change.lesions[0].ratio, 0.5, 0.02);
}

TEST_P(Changes, LesionsThatTouchButRespondDifferentlyAreTwo)
{
  const Change change = Follow({ { { -9, 0, 0 } }, { { 9, 0, 0 } } }, { { { -9, 0, 0 }, 2 }, { { 9, 0, 0 } } });
  ASSERT_EQ(change.lesions.size(), 2U);
  EXPECT_NEAR(At(change, Left).ratio, 2, 0.1);
  EXPECT_NEAR(At(change, Right).ratio, 1, 0.1);
}

TEST_P(Changes, ALesionThatBreaksUpIsOne)
{
  const Change change = Follow({ { {}, 2, 10 } }, { { { -11, 0, 0 }, 0.6, 3 }, { { 11, 0, 0 }, 0.6, 3 } });
  ASSERT_EQ(change.lesions.size(), 1U);
  EXPECT_EQ(change.lesions[0].status, LesionStatus::Persistent);
  EXPECT_LT(change.lesions[0].ratio, 0.05);
}

TEST_P(Changes, AWarmNeighbourIsNoPartOfALesion)
{
  const Hotspot warm{ { 12, 0, 0 }, 0.6, 7 };
  const Change  change = Follow({ { { -12, 0, 0 }, 4 }, warm }, { { { -12, 0, 0 }, 8 }, warm });
  ASSERT_EQ(change.lesions.size(), 2U);
  EXPECT_NEAR(At(change, Left).ratio, 2, 0.1);
}

TEST_P(Changes, RegionsNameTheRowsAndFollowTheirLesions)
{
  const LabelImage regions = DrawBalls({ { 7, Left }, { 20'000'001, Right } }, 7);
  const Change     change =
    Follow({ { Left }, { Right } }, { { { -24, 8, 0 } }, { Right, 2 }, { { 0, -26, 0 } } }, &regions);
  ASSERT_EQ(change.lesions.size(), 2U);
  EXPECT_EQ(change.lesions[0].label, 7);
  EXPECT_NEAR(change.lesions[0].shift, 8, 0.5);
  EXPECT_NEAR(change.lesions[0].ratio, 1, 0.04);
  EXPECT_EQ(change.lesions[1].label, 20'000'001);
  EXPECT_NEAR(change.lesions[1].ratio, 2, 0.1);
  EXPECT_NE(change.notes.back().find("outside the regions"), std::string::npos);
}

TEST_P(Changes, AKeptBackgroundGivesPlainSums)
{
  m_Options.keepBackground = true;
  const LabelImage regions = DrawBalls({ { 1, Left } }, 7);
  const Change     change = Follow({ { Left } }, { { Left, 2 } }, &regions);
  const Raster     after = PaintLesions(m_Grid, { { Left, 2 } }, GetParam(), 2);
  const double     sum = std::inner_product(regions.values.begin(), regions.values.end(), after.values.begin(), 0.0);
  EXPECT_NEAR(change.lesions.at(0).after.total / VoxelVolume(m_Grid), sum, 1e-3 * sum);
  EXPECT_TRUE(change.mapsWholeScans);
}

TEST_P(Changes, ServesPlanes)
{
  m_Grid = MakeGrid({ 128, 104, 1 });
  const Change change = Follow({ { Left }, { Right } }, { { Left, 2 }, { { 24, 8, 0 } } });
  ASSERT_EQ(change.lesions.size(), 2U);
  EXPECT_NEAR(At(change, Left).ratio, 2, 0.1);
  EXPECT_NEAR(At(change, Right).shift, 8, 0.2);
}

TEST_P(Changes, GridsMayDiffer)
{
  m_Setup.options.useTotal = true;
  const Grid   other = MakeGrid({ 56, 48, 26 }, { 2.5, 2.5, 3 }, Rotation(0.2, 3));
  const Change change = Follow(PaintLesions(m_Grid, { { Left }, { Right } }, GetParam(), 1),
                               PaintLesions(other, { { Left, 2 }, { Right } }, GetParam(), 2));
  ASSERT_EQ(change.lesions.size(), 2U);
  EXPECT_NEAR(At(change, Left).ratio, 2, 0.1);
  EXPECT_NEAR(At(change, Right).ratio, 1, 0.04);
  EXPECT_LT(At(change, Right).shift, 0.2);
}

TEST_P(Changes, ThreadsChangeNothing)
{
  const Change first = Follow({ { Left }, { Right } }, { { Left, 2 }, { { 24, 8, 0 } } });
  m_Threads = 3;
  const Change second = Follow({ { Left }, { Right } }, { { Left, 2 }, { { 24, 8, 0 } } });
  EXPECT_EQ(first.growth.values, second.growth.values);
  EXPECT_EQ(first.displacement.values, second.displacement.values);
}

TEST_P(Changes, ScansWithoutLesionsAreMappedWhole)
{
  m_Setup.options.useTotal = true;
  const Raster before = PaintLesions(m_Grid, { { {}, 0.1, 60 } }, GetParam(), 1);
  Raster       after = PaintLesions(m_Grid, { { {}, 0.1, 60 } }, GetParam(), 2);
  std::ranges::transform(after.values, after.values.begin(), [](float value) { return 1.5F * value; });
  const Change change = Follow(before, after);
  EXPECT_TRUE(change.lesions.empty());
  EXPECT_NEAR(change.growth.values[VoxelAt({})], 50, 3);
}

TEST(Change, FindsALesionInAWarmOrgan)
{
  const Grid grid = MakeGrid({ 60, 50, 40 }, { 4, 4, 4 });
  const auto paint = [&](double height) {
    return MakeScan(Paint(grid, [&](const Triple & point) {
      return (Distance(point, { 30, 0, 0 }) < 70 ? 2.2 : 0.5) +
             height * std::exp(-std::pow(Distance(point, { 40, 10, 0 }) / 8, 2) / 2);
    }));
  };
  PreparationSetup setup;
  setup.options.useTotal = true;
  const Change change = MeasureChange({ paint(6), paint(3) }, {}, setup, nullptr, {});
  ASSERT_EQ(change.lesions.size(), 1U);
  EXPECT_NEAR(change.lesions[0].ratio, 0.5, 0.01);
  EXPECT_NEAR(change.lesions[0].before.background, 2.2, 0.1);
}

TEST(Change, NoiseInTheAirIsNoLesion)
{
  const Grid grid = MakeGrid({ 80, 80, 60 }, { 5, 5, 5 });
  const auto paint = [&](unsigned int seed) {
    Random random(seed, 0);
    return MakeScan(Paint(grid, [&](const Triple & point) {
      const double lesion = 5 * std::exp(-std::pow(Distance(point, {}) / 10, 2) / 2);
      return std::hypot(point[0], point[1]) < 80 ? 1 + lesion : 0.003 * std::pow(random.Normal(), 4);
    }));
  };
  PreparationSetup setup;
  setup.options.useTotal = true;
  EXPECT_EQ(MeasureChange({ paint(1), paint(2) }, {}, setup, nullptr, {}).lesions.size(), 1U);
}

TEST(Change, TheBackgroundFollowsAGradient)
{
  const Grid   grid = MakeGrid({ 30, 30, 20 }, { 1, 1, 3 });
  const Raster slope = Paint(grid, [](const Triple & point) { return 5 + 0.1 * point[0] - 0.05 * point[2]; });
  Raster       scan = slope;
  VoxelList    lesion;
  ForEachVoxel({ 20, 20, 10 }, [&](std::size_t, const Shape & index) {
    lesion.push_back(ToOffset(grid.size, { index[0] + 5, index[1] + 5, index[2] + 5 }));
    scan.values[lesion.back()] = 100;
  });
  const std::vector<float> background = EstimateBackground(scan, lesion);
  for (const std::size_t voxel : lesion)
  {
    ASSERT_NEAR(background[voxel], slope.values[voxel], 1e-3);
  }
}

TEST(Change, KeepsTotalsOnlyInOneCalibratedUnit)
{
  const Grid       grid = MakeGrid({ 64, 40, 1 }, { 2, 2, 1 });
  ChangeOptions    options;
  PreparationSetup setup;
  const auto       ratio = [&](const std::string & first, const std::string & second) {
    const Cohort pair{ { "a", HoldImage(PaintLesions(grid, { { Left } }, Tissue::None), first) },
                       { "b", HoldImage(PaintLesions(grid, { { Left, 3 } }, Tissue::None), second) } };
    return MeasureChange(pair, options, setup, nullptr, {}).lesions.at(0).ratio;
  };
  EXPECT_NEAR(ratio("BQML", "BQML"), 3, 1e-3);
  EXPECT_NEAR(ratio("GML", "GML"), 3, 1e-3);
  EXPECT_TRUE(FailsWith([&] { ratio("CNTS", "CNTS"); }, "use-total"));
  EXPECT_TRUE(FailsWith([&] { ratio("GML", ""); }, "b declares no unit"));
  setup.options.useTotal = true;
  EXPECT_NEAR(ratio("CNTS", ""), 3, 1e-3);
  EXPECT_TRUE(FailsWith([&] { ratio("BQML", "GML"); }, "a is in BQML, but b is in GML"));
  options.relative = true;
  EXPECT_TRUE(FailsWith([&] { ratio("", ""); }, "choose one"));
  setup.options.useTotal = false;
  EXPECT_NEAR(ratio("BQML", "GML"), 1, 1e-3);
  options.relative = false;
  setup.referenceRegion = HoldImage(Paint(grid, [](const Triple & point) { return point[0] < 0 ? 1 : 0; }));
  EXPECT_NEAR(ratio("BQML", "GML"), 1, 1e-3);
}
} // namespace
} // namespace itk::lot::test
