#include "Support.h"

#include "model/Grain.h"
#include "model/ValueCurve.h"
#include "statistics/Random.h"

#include <algorithm>
#include <numeric>

namespace itk::lot::test
{
namespace
{
double
SumValues(const std::vector<float> & values)
{
  return std::accumulate(values.begin(), values.end(), 0.0);
}

TEST(ValueCurve, KeepsTheSumOfSmoothRoughAndBinaryImages)
{
  const Grid grid = MakeGrid({ 64, 48, 1 });
  for (const Raster & image : { Blob(grid, {}, 6), Noise(grid, 1, 0.5), Paint(grid, [](const Triple & p) {
                                  return std::hypot(p[0], p[1]) < 9 ? 7 : 0;
                                }) })
  {
    EXPECT_NEAR(MeasureValues(image.values).Sum() / SumValues(image.values), 1, 0.02);
  }
}

TEST(ValueCurve, TurnsANarrowBlobIntoAWideOneInItsOwnPlace)
{
  const Grid grid = MakeGrid({ 96, 96, 1 });
  Raster     image = Blob(grid, { 5, -3, 0 }, 4);
  MatchValues(image.values, MeasureValues(Blob(grid, {}, 6).values), {});
  EXPECT_LT(MassDifference(ToDensity(image), ToDensity(Blob(grid, { 5, -3, 0 }, 6))), 0.03);
  EXPECT_NEAR(*std::ranges::max_element(image.values), 1, 0.02);
}

TEST(ValueCurve, LeavesEmptyVoxelsEmpty)
{
  const Grid   grid = MakeGrid({ 32, 32, 1 });
  const Raster sparse = Noise(grid, 1, 0.9);
  Raster       image = sparse;
  MatchValues(image.values, MeasureValues(Noise(grid, 2).values), {});
  for (std::size_t voxel = 0; voxel < image.values.size(); ++voxel)
  {
    EXPECT_EQ(image.values[voxel] > 0, sparse.values[voxel] > 0);
  }
}

TEST(Grain, IsAddedOnlyAsFarAsItIsLacking)
{
  const Grid   grid = MakeGrid({ 96, 96, 1 });
  const Raster smooth = Blob(grid, {}, 20);
  Random       random(1, 0);
  Raster       rough = smooth;
  for (float & value : rough.values)
  {
    value = static_cast<float>(std::pow(std::sqrt(value) + 0.02 * random.Normal(), 2));
  }
  const Grain wanted = MeasureGrain(rough);
  EXPECT_GT(wanted[0], 10 * MeasureGrain(smooth)[0]);
  Raster image = smooth;
  ASSERT_TRUE(AddGrain(image, wanted, random, {}));
  EXPECT_NEAR(MeasureGrain(image)[0] / wanted[0], 1, 0.1);
  EXPECT_NEAR(MeasureGrain(image)[1] / wanted[1], 1, 0.15);
  EXPECT_FALSE(AddGrain(rough, MeasureGrain(smooth), random, {}));
}
} // namespace
} // namespace itk::lot::test
