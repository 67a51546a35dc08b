#include "Models.h"

#include "model/Encoder.h"
#include "model/Sampling.h"
#include "statistics/Random.h"
#include "transport/Growth.h"

namespace itk::lot::test
{
namespace
{
TEST(Fit, RecoversPlantedTranslations)
{
  // Shifts of a blob fill a plane whose components are the two constant fields.
  const Grid grid = MakeGrid({ 48, 40, 1 });
  Cohort     cohort;
  for (const double x : { -3.0, 3.0 })
  {
    for (const double y : { -1.0, 1.0 })
    {
      cohort.push_back(MakeScan(Blob(grid, { x, y, 0 }, 4)));
    }
  }
  FitOptions balanced;
  balanced.map.reach = NoReach;
  const Model model = Fit(cohort, balanced);
  ASSERT_EQ(model.planes.size(), 1U);
  const TangentPlane & plane = model.planes[0];
  EXPECT_LT(MassDifference(plane.space.GetTemplate(), ToDensity(Blob(grid, {}, 4))), 0.03);
  EXPECT_NEAR(plane.variances.at(0), 9, 0.1);
  EXPECT_NEAR(plane.variances.at(1), 1, 0.02);
  const std::vector<float> first(plane.Direction(0), plane.Direction(1));
  EXPECT_LT(std::min(MapError(plane.space.GetTemplate(), first, { Affine().linear, { 1, 0, 0 } }),
                     MapError(plane.space.GetTemplate(), first, { Affine().linear, { -1, 0, 0 } })),
            0.02);
}

/** Two spots, of which the right one has this gain. */
Scan
MakeSpots(double gain, double scale = 1)
{
  return MakeScan(Paint(MakeGrid({ 56, 24, 1 }), [=](const Triple & p) {
    return scale * (p[0] > 0 ? gain : 1) * std::exp(-std::pow(std::hypot(std::abs(p[0]) - 16, p[1]) / 2.5, 2) / 2);
  }));
}

TEST(Fit, RecoversPlantedGrowth)
{
  PreparationSetup setup;
  setup.options.useTotal = true;
  const Model          model = Fit({ MakeSpots(0.5), MakeSpots(1), MakeSpots(2), MakeSpots(3) }, {}, setup);
  const TangentPlane & plane = model.planes.at(0);
  EXPECT_GT(plane.variances.at(0), 0.999 * plane.totalVariance);
  EXPECT_LT(MapError(plane.space.GetTemplate(), plane.space.ToVelocity(GetLoading(plane, 0)).values, {}), 0.02);

  const Density unseen = Prepare(model.preparation, MakeSpots(1.5), {}).density;
  const Sample  sample = Decode(model, Encoder(model, { 0 }, {}).Encode(unseen, {}), {});
  EXPECT_LT(MassDifference(ToDensity(sample.image), unseen), 0.01);
  const Density pushed = ToDensity(PushWithGrowth(
    ToImage(plane.space.GetTemplate()), { sample.field, sample.growth, sample.newMass }, 1, unseen.grid, {}));
  EXPECT_LT(MassDifference(pushed, unseen), 0.01);
  EXPECT_NEAR(pushed.total / unseen.total, 1, 1e-3);
}

TEST(Fit, KeepsTotalsOutOfTheGrowthUnlessTheyAreMeaningful)
{
  const Model plain = Fit({ MakeSpots(0.5), MakeSpots(1), MakeSpots(2) });
  const Model scaled = Fit({ MakeSpots(0.5, 100), MakeSpots(1, 0.1), MakeSpots(2, 7) });
  EXPECT_NEAR(scaled.planes.at(0).totalVariance / plain.planes.at(0).totalVariance, 1, 1e-4);
}

TEST(Fit, FindsTheKindsInAnUnlabelledCohort)
{
  Cohort cohort;
  Random random(1, 0);
  for (std::size_t row = 0; row < 30; ++row)
  {
    Affine map{ { { { 1.6, 0, 0 }, { 0, 1.6, 0 }, { 0, 0, 1 } } },
                { 0.2 * random.Normal(), 0.2 * random.Normal(), 0 } };
    map.linear[row % 2][row % 2] = 3;
    cohort.push_back(MakeScan(Gaussian(MakeGrid({ 24, 24, 1 }), map)));
  }
  FitOptions options;
  options.templates = 2;
  const Model model = Fit(cohort, options);
  EXPECT_FALSE(model.IsLabelled());
  EXPECT_EQ(model.GetPlanePriors(), (std::vector{ 0.5, 0.5 }));
  EXPECT_LT(MassDifference(model.planes[0].space.GetTemplate(), ToDensity(cohort[0].image->Load({}))), 0.3);
  EXPECT_LT(MassDifference(model.planes[1].space.GetTemplate(), ToDensity(cohort[1].image->Load({}))), 0.3);
}

TEST(Fit, TakesTheExactSolver)
{
  const Cohort cohort = MakeBars(12, 1);
  FitOptions   options;
  options.map.solver = SolverKind::Exact;
  const double exact = Fit(cohort, options).planes[0].variances.at(0);
  options.map = MapOptions();
  const double smooth = Fit(cohort, options).planes[0].variances.at(0);
  EXPECT_NE(exact, smooth);
  EXPECT_NEAR(exact / smooth, 1, 0.1);
}

TEST(Fit, GivesOneModelAtAnyThreadCount)
{
  const Cohort cohort = MakeBars(20, 1);
  EXPECT_EQ(Fit(cohort, {}, {}, Execution(3)).planes[1].directions, Fit(cohort).planes[1].directions);
}

TEST(Fit, NamesWhatIsWrongWithACohort)
{
  Cohort cohort = MakeBars(6, 1);
  EXPECT_TRUE(FailsWith([&] { Fit({ cohort[0] }, {}); }, "at least two images"));
  cohort[3].name = "third";
  cohort[3].label = "";
  EXPECT_TRUE(FailsWith([&] { Fit(cohort); }, "third: it has no label"));
  cohort[3].label = "wide";
  cohort[3].image = HoldImage(Paint(MakeGrid({ 24, 24, 1 }), [](const Triple &) { return 0; }));
  EXPECT_TRUE(FailsWith([&] { Fit(cohort); }, "third: the image has no positive mass"));
  cohort[3].image = HoldImage(Noise(MakeGrid({ 24, 24, 4 }), 1));
  EXPECT_TRUE(FailsWith([&] { Fit(cohort); }, "third: the image is 3D"));
}

TEST(Sampling, ReproducesTheCohortsSpreadAndUnits)
{
  const Cohort cohort = MakeBars(60, 1);
  const Model  model = Fit(cohort);
  const auto   describe = [](const std::function<Raster(std::size_t)> & image, std::size_t count) {
    VectorXd sums = VectorXd::Zero(2);
    for (std::size_t number = 0; number < count; ++number)
    {
      const Density density = ToDensity(image(number));
      sums += Eigen::Vector2d(std::pow(CentreOfMass(density)[0], 2), density.total);
    }
    return VectorXd(sums / count);
  };
  const VectorXd real = describe([&](std::size_t number) { return cohort[2 * number].image->Load({}); }, 30);
  const VectorXd drawn =
    describe([&](std::size_t number) { return Decode(model, Draw(model, {}, "tall", number), {}).image; }, 600);
  EXPECT_NEAR(drawn(0) / real(0), 1, 0.15);
  EXPECT_NEAR(drawn(1) / real(1), 1, 0.02);
  EXPECT_TRUE(FailsWith([&] { Draw(model, {}, "round", 0); }, "its labels are tall, wide"));
}
} // namespace
} // namespace itk::lot::test
