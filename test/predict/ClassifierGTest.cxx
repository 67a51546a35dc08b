#include "Models.h"

#include "model/Sampling.h"
#include "statistics/Random.h"

namespace itk::lot::test
{
namespace
{
/** Blobs whose widths differ by class, by this many of their standard deviations, under noise. */
Cohort
MakeWidths(std::size_t count, unsigned int seed, double separation, std::size_t oneIn = 2)
{
  Cohort cohort;
  for (std::size_t row = 0; row < count; ++row)
  {
    Random     random(seed, row);
    const bool isLarge = row % oneIn == 0;
    Raster     image = Blob(MakeGrid({ 20, 20, 1 }),
                            { 0.3 * random.Normal(), 0.3 * random.Normal(), 0 },
                            2.5 + 0.15 * (random.Normal() + (isLarge ? separation : 0)));
    for (float & value : image.values)
    {
      value *= static_cast<float>(1 + 0.03 * random.Normal());
    }
    cohort.push_back(MakeScan(image, isLarge ? "large" : "small"));
  }
  return cohort;
}

TEST(Classifier, SeparatesShapesByEveryRule)
{
  for (const Rule rule : { Rule::Auto, Rule::Transport, Rule::Tangent, Rule::Image, Rule::Shared, Rule::Kernel })
  {
    FitOptions options;
    options.rule = rule;
    const Model model = Fit(MakeBars(20, 1), options);
    EXPECT_TRUE(model.blend.isCalibrated);
    EXPECT_EQ(Accuracy(model, MakeBars(20, 2)), 1) << static_cast<int>(rule);
  }
}

TEST(Classifier, IsCalibratedAndNearTheBayesRateWhereClassesOverlap)
{
  // Two standard deviations apart, the best rule is right 84% of the time.
  const Model      model = Fit(MakeWidths(200, 1, 2));
  const Classifier classifier(model, {}, {}, {});
  double           right = 0;
  double           confidence = 0;
  double           flagged = 0;
  for (const Scan & scan : MakeWidths(600, 2, 2))
  {
    const Classification result = classifier.Classify(scan, {});
    right += result.label == scan.label ? 1 : 0;
    confidence += ToEigen(result.posteriors).maxCoeff();
    flagged += result.flags.empty() ? 0 : 1;
  }
  EXPECT_NEAR(right / 600, 0.84, 0.04);
  EXPECT_NEAR(confidence / 600, right / 600, 0.05);
  EXPECT_LT(flagged / 600, 0.03);
  EXPECT_EQ(model.typicality.strays, 0U);
}

TEST(Classifier, FallsBackOnThePriorsWhenClassesDoNotDiffer)
{
  const Model model = Fit(MakeWidths(110, 1, 0, 11));
  double      rare = 0;
  for (const Scan & scan : MakeWidths(50, 2, 0))
  {
    rare += Classify(model, scan).posteriors.at(0) / 50;
  }
  EXPECT_NEAR(rare, 1 / 11.0, 0.05);
}

TEST(Classifier, ReplacesThePriors)
{
  const Model model = Fit(MakeWidths(60, 1, 2, 3));
  const Scan  scan = MakeWidths(1, 2, 1)[0];
  const auto  odds = [&](const std::vector<double> & priors) {
    const auto posteriors = Classifier(model, {}, priors, {}).Classify(scan, {}).posteriors;
    return posteriors[0] / posteriors[1];
  };
  EXPECT_NEAR(odds({ 3, 1 }) / odds({}), 6, 1e-9);
  EXPECT_TRUE(FailsWith([&] { odds({ 1, -1 }); }, "priors"));
}

TEST(Classifier, FlagsAnImageUnlikeAllOthers)
{
  const Model          model = Fit(MakeBars(40, 1));
  const Grid           grid = MakeGrid({ 24, 24, 1 });
  const Classification usual = Classify(model, MakeBars(1, 1)[0]);
  EXPECT_TRUE(usual.flags.empty());
  for (const Raster & image : { Blob(grid, { 7, 7, 0 }, 2), Noise(grid, 1) })
  {
    const Classification result = Classify(model, MakeScan(image));
    EXPECT_EQ(result.flags, std::vector<std::string>{ "unlike the training images" });
    EXPECT_DOUBLE_EQ(result.typicality, 1 / 41.0);
    EXPECT_LT(result.logLikelihood, usual.logLikelihood);
  }
}

TEST(Classifier, MarksTinyClassesUncalibrated)
{
  FitOptions options;
  options.components = 50;
  options.templates = 3;
  const Model model = Fit(MakeBars(4, 1), options);
  EXPECT_FALSE(model.blend.isCalibrated);
  EXPECT_NE(Describe(model).find("uncalibrated"), std::string::npos);
  EXPECT_EQ(model.planes.at(1).variances.size(), 1U);
  EXPECT_GE(Accuracy(model, MakeBars(20, 2)), 0.9);
}

TEST(Classifier, CountsSubjectsRatherThanScans)
{
  Cohort cohort = MakeBars(20, 1);
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    cohort[row].subject = std::to_string(row % 4);
  }
  EXPECT_FALSE(Fit(cohort).blend.isCalibrated);
}

TEST(Classifier, TakesClassesOfIdenticalImages)
{
  const Cohort two = MakeBars(2, 1);
  Cohort       copies;
  for (std::size_t row = 0; row < 12; ++row)
  {
    copies.push_back(two[row % 2]);
  }
  FitOptions options;
  options.templates = 0;
  const Model model = Fit(copies, options);
  CheckConsistency(model);
  EXPECT_EQ(Accuracy(model, two), 1);
  EXPECT_LT(
    MassDifference(ToDensity(Decode(model, Draw(model, {}, "tall", 0), {}).image), ToDensity(two[0].image->Load({}))),
    0.05);
}

TEST(Classifier, IgnoresPlaceSlantAndSizeWhenAlignedByMoments)
{
  PreparationSetup setup;
  setup.options.align = Alignment::Moments;
  const Model  model = Fit(MakeBars(20, 1), {}, setup);
  const Raster far =
    Gaussian(MakeGrid({ 90, 70, 1 }), { { { { 3.2, 2, 0 }, { 0, 6, 0 }, { 0, 0, 1 } } }, { 20, -5, 0 } });
  EXPECT_EQ(Classify(model, MakeScan(far)).label, "tall");
  const Density upright =
    Prepare(model.preparation,
            MakeScan(Gaussian(model.preparation.grid, { { { { 1.6, 0, 0 }, { 0, 3, 0 }, { 0, 0, 1 } } }, {} })),
            {})
      .density;
  EXPECT_LT(MassDifference(Prepare(model.preparation, MakeScan(far), {}).density, upright), 0.03);
}

TEST(Typicality, SurvivesAStrayTrainingScan)
{
  const Grid grid = MakeGrid({ 24, 24, 1 });
  Cohort     cohort = MakeBars(60, 1);
  cohort.push_back(MakeScan(Blob(grid, { 9, 9, 0 }, 1), "tall"));
  cohort.back().name = "stray";
  Notes       notes;
  const Model model = FitModel(cohort, {}, {}, {}, notes, {});
  EXPECT_NE(ListNames(notes).find("stray"), std::string::npos);
  EXPECT_FALSE(Classify(model, MakeScan(Blob(grid, { -6, 0, 0 }, 1.5))).flags.empty());
}
} // namespace
} // namespace itk::lot::test
