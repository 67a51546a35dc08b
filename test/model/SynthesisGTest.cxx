#include "Models.h"

#include "base/Text.h"
#include "model/Sampling.h"
#include "statistics/Random.h"
#include "transport/Growth.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace itk::lot::test
{
namespace
{
const Grid LesionGrid = MakeGrid({ 40, 32, 1 }, { 2, 2, 1 });

/** Blobs of one width in random places. Their peak is their age, and site B's lie to the right. */
Cohort
MakeLesions(std::size_t count)
{
  Cohort cohort;
  for (std::size_t row = 0; row < count; ++row)
  {
    Random       random(3, row);
    const bool   isRight = row % 2 == 1;
    const double age = 50 + 30 * random.Uniform();
    Raster       image = Blob(LesionGrid, { (isRight ? 6 : -6) + random.Normal(), 3 * random.Normal(), 0 }, 6);
    for (float & value : image.values)
    {
      value *= static_cast<float>(age);
    }
    cohort.push_back(MakeScan(image));
    cohort.back().covariates = { { "age", Text(age) }, { "site", isRight ? "B" : "A" } };
  }
  return cohort;
}

const Model &
GetLesionModel()
{
  static const Model model = [] {
    FitOptions options;
    options.conditionOn = { "age", "site" };
    options.templates = 1;
    PreparationSetup setup;
    setup.options.useTotal = true;
    return Fit(MakeLesions(30), options, setup);
  }();
  return model;
}

double
FindPeak(const Raster & image)
{
  return *std::ranges::max_element(image.values);
}

TEST(Synthesis, GivesTheCohortsOwnValues)
{
  const Model & model = GetLesionModel();
  for (std::uint64_t number = 0; number < 20; ++number)
  {
    const Raster image = Decode(model, Draw(model, {}, "", number), {}).image;
    const double peak = FindPeak(image);
    // Ages run from 50 to 80, and the bounds move a little with the site that is drawn.
    EXPECT_NEAR(peak, 65, 17);
    const auto bright = std::count_if(image.values.begin(), image.values.end(), [=](float v) { return v > peak / 2; });
    // This is the area within a Gaussian's half maximum, in voxels.
    EXPECT_NEAR(static_cast<double>(bright), 2 * std::log(2.0) * std::numbers::pi * 9, 5);
  }
}

TEST(Synthesis, FollowsGivenNumbersAndGroups)
{
  const Model & model = GetLesionModel();
  for (const auto & [age, site, place] : { std::tuple{ 55, "A", -6 }, { 55, "B", 6 }, { 75, "B", 6 } })
  {
    SampleOptions options;
    options.given = { Text("age=", age), Text("site=", site) };
    double peak = 0;
    double x = 0;
    for (std::uint64_t number = 0; number < 20; ++number)
    {
      const Sample sample = Decode(model, Draw(model, options, "", number), {}, SampleParts::Image);
      EXPECT_EQ(sample.code.cells, (std::vector<std::string>{ Text(age), site }));
      peak += FindPeak(sample.image) / 20;
      x += CentreOfMass(ToDensity(sample.image))[0] / 20;
    }
    EXPECT_NEAR(peak / age, 1, 0.03);
    EXPECT_NEAR(x, place, 1.5);
  }
}

TEST(Synthesis, SuitsEachSampleToItsDrawnColumns)
{
  const Model & model = GetLesionModel();
  for (std::uint64_t number = 0; number < 20; ++number)
  {
    // This spread takes many ages to the ends of their range. A real peak may fall 3% short, between voxels.
    const Sample sample = Decode(model, Draw(model, { 0, 2 }, "", number), {}, SampleParts::Image);
    EXPECT_NEAR(FindPeak(sample.image) / std::stod(sample.code.cells[0]), 1, 0.08);
  }
}

TEST(Synthesis, RefusesWhatTheCohortCannotSay)
{
  for (const auto & [word, message] : { std::pair{ "age=120", "far outside" },
                                        { "age=20", "far outside" },
                                        { "age=old", "holds numbers" },
                                        { "age=nan", "holds numbers" },
                                        { "age", "COLUMN=VALUE" },
                                        { "site=C", "no scan has" },
                                        { "sex=F", "condition-on sex" } })
  {
    SampleOptions options;
    options.given = { word };
    EXPECT_TRUE(FailsWith([&] { Draw(GetLesionModel(), options, "", 0); }, message)) << word;
  }
}

TEST(Synthesis, ASamplesMapGivesItsImage)
{
  const Model & model = GetLesionModel();
  const Raster  templateImage = ToImage(model.planes[0].space.GetTemplate());
  for (std::uint64_t number = 0; number < 5; ++number)
  {
    const Code   code = Draw(model, {}, "", number);
    const Sample sample = Decode(model, code, {});
    EXPECT_EQ(sample.image.values, Decode(model, code, Execution(2), SampleParts::Image).image.values);
    const Raster pushed =
      PushWithGrowth(templateImage, { sample.field, sample.growth, sample.newMass }, 1, LesionGrid, {});
    EXPECT_LT(MassDifference(ToDensity(pushed), ToDensity(sample.image)), 0.05);
    EXPECT_NEAR(ToDensity(pushed).total / sample.code.total, 1, 0.03);
  }
}

NoiseModel
FitPairOfBlobs(const Triple & centre)
{
  FitOptions balanced;
  balanced.map.reach = NoReach;
  const Triple opposite{ -centre[0], -centre[1], 0 };
  return Fit({ MakeScan(Blob(LesionGrid, centre, 6)), MakeScan(Blob(LesionGrid, opposite, 6)) }, balanced).noise;
}

TEST(NoiseTerm, IsTheShiftThatTheOtherScansCannotSpan)
{
  // Each of two scans is all that is left when the other is held out, so the residual is the shift between them.
  const NoiseModel noise = FitPairOfBlobs({ 0.6, 0.8, 0 });
  EXPECT_EQ(noise.scans, 2U);
  EXPECT_NEAR(noise.shift, 2 / std::numbers::sqrt2, 0.05);
  EXPECT_LT(noise.strain, 0.02);
  EXPECT_LT(noise.displacement.deviation, 0.3);
  EXPECT_LT(noise.logGrowth.deviation, 0.03);
}

TEST(NoiseTerm, DoesNotCarryALesionFarBeyondItsOwnSize)
{
  const NoiseModel noise = FitPairOfBlobs({ 15, 0, 0 });
  EXPECT_NEAR(noise.shift, 6 * std::numbers::sqrt2 / 4, 0.1);
  EXPECT_LT(noise.logGrowth.deviation, 0.1);
}

TEST(NoiseTerm, IsSmallWhereThePlaneSpansTheCohort)
{
  EXPECT_LT(GetLesionModel().noise.shift, 0.5);
}

TEST(NoiseTerm, IsDrawnWithItsDeviationsAndLength)
{
  const Grid       grid = MakeGrid({ 60, 40, 1 }, { 1, 2, 1 }, Rotation(0.5, 2));
  const NoiseModel noise{ 1, 0, 0, { 1.5, 12 }, { 0.1, 8 } };
  constexpr int    draws = 400;
  const auto       here = ToOffset(grid.size, { 20, 20, 0 });
  Eigen::Array4d   means = Eigen::Array4d::Zero();
  for (int number = 0; number < draws; ++number)
  {
    Random          random(1, number);
    const Variation variation = DrawVariation(noise, grid, 1, random, {});
    const float *   field = &variation.field.values[here];
    const double    growth = variation.growth[here];
    means += Eigen::Array4d(field[0] * field[0], field[0] * field[12], growth, std::pow(std::log(growth), 2)) / draws;
  }
  EXPECT_NEAR(std::sqrt(means[0]), 1.5, 0.15);
  EXPECT_NEAR(means[1] / means[0], std::exp(-0.5), 0.1);
  EXPECT_NEAR(means[2], 1, 0.015);
  EXPECT_NEAR(std::sqrt(means[3]), 0.1, 0.01);
}

TEST(NoiseTerm, ChangesNothingAtNoSpread)
{
  const Raster image = Noise(MakeGrid({ 17, 9, 1 }, { 3, 1, 1 }), 1);
  EXPECT_EQ(DrawVariation(GetLesionModel(), { 0, 0 }, image.grid, 0, {}).Apply(image.values.data(), {}), image.values);
}

TEST(Realism, MeasuresScansAndSamplesAlike)
{
  const Realism alike = MeasureRealism(GetLesionModel(), MakeLesions(30), {}, {});
  EXPECT_NEAR(Quantile(alike.peaks[1], 0.5) / Quantile(alike.peaks[0], 0.5), 1, 0.1);
  EXPECT_NEAR(Quantile(alike.smoothness[0], 0.5), 6 * std::sqrt(8 * std::log(2.0)), 0.3);
  EXPECT_NEAR(Quantile(alike.nearest[0], 0.5), 1, 1e-6);
  EXPECT_EQ(alike.heldOut + alike.refitted, 30U);
}

TEST(Realism, TellsSamplesFromScansOnlyWhenTheyDiffer)
{
  // The model can draw noisy blobs, but no smooth deformation of a mean keeps a checkerboard exact.
  Cohort blobs;
  Cohort boards;
  for (std::size_t row = 0; row < 90; ++row)
  {
    Random       random(1, row);
    const Triple centre{ 3 * random.Normal(), 3 * random.Normal(), 0 };
    Raster       image = Blob(LesionGrid, centre, 6 * std::exp(0.2 * random.Normal()));
    const double noise = 0.1 * std::exp(0.4 * random.Normal());
    for (float & value : image.values)
    {
      value = static_cast<float>(std::pow(std::max(std::sqrt(value) + noise * random.Normal(), 0.0), 2));
    }
    blobs.push_back(MakeScan(image));
    ForEachVoxel(image.grid.size, [&](std::size_t voxel, const Shape & index) {
      image.values[voxel] *= static_cast<float>((index[0] + index[1]) % 2);
    });
    boards.push_back(MakeScan(image));
  }
  EXPECT_LT(MeasureRealism(Fit(blobs), blobs, {}, {}).auc.value, 0.85);
  EXPECT_GT(MeasureRealism(Fit(boards), boards, {}, {}).auc.value, 0.9);
}
} // namespace
} // namespace itk::lot::test
