#include "Discs.h"
#include "Models.h"

#include "base/Error.h"
#include "model/Explainer.h"
#include "statistics/Calibration.h"
#include "statistics/Metrics.h"
#include "statistics/Random.h"
#include "study/Evaluation.h"

#include <algorithm>

namespace itk::lot::test
{
namespace
{
Evaluation
EvaluateWith(const Cohort & cohort, const std::function<void(EvaluationSetup &)> & adjust = [](EvaluationSetup &) {})
{
  EvaluationSetup setup;
  setup.cohort = cohort;
  adjust(setup);
  return Evaluate(setup, {}, {}).result;
}

TEST(Metrics, MatchACaseWorkedByHand)
{
  MatrixXd posteriors(5, 2);
  posteriors << 0.9, 0.1, 0.6, 0.4, 0.3, 0.7, 0.6, 0.4, 0.2, 0.8;
  auto metrics = MeasurePerformance({ posteriors }, { 0, 0, 0, 1, 1 }, { AllRows(5), 5 }, 1, 0)[0].metrics;
  EXPECT_DOUBLE_EQ(metrics["accuracy"].value, 0.6);
  EXPECT_DOUBLE_EQ(metrics["sensitivity"].value, 0.5);
  EXPECT_DOUBLE_EQ(metrics["specificity"].value, 2.0 / 3);
  EXPECT_DOUBLE_EQ(metrics["balanced_accuracy"].value, 7.0 / 12);
  EXPECT_DOUBLE_EQ(metrics["auc"].value, 4.5 / 6);

  const auto each = MeasurePerformance({ posteriors }, { 0, 0, 0, 1, 1 }, { AllRows(5), 5 }, {}, 0)[0].sensitivities;
  EXPECT_DOUBLE_EQ(each.at(0).value, 2.0 / 3);
  EXPECT_DOUBLE_EQ(each.at(1).value, 0.5);
  EXPECT_DOUBLE_EQ(each[0].low, metrics["specificity"].low);
  EXPECT_DOUBLE_EQ(each[1].high, metrics["sensitivity"].high);
}

TEST(Metrics, CountSubjectsInTheirIntervals)
{
  const MatrixXd perfect = MatrixXd::Identity(2, 2).replicate(50, 1);
  Rows           truth(100);
  Grouping       subjects{ Rows(100), 10 };
  for (std::size_t row = 0; row < 100; ++row)
  {
    truth[row] = row % 2;
    subjects.ofRow[row] = row % 10;
  }
  EXPECT_NEAR(
    MeasurePerformance({ perfect }, truth, subjects, 1, 0)[0].metrics["accuracy"].low, 10 / (10 + 1.96 * 1.96), 1e-9);
}

TEST(Metrics, DoubtAPerfectScoreOnFewPositives)
{
  Rows truth(100);
  std::fill_n(truth.begin(), 5, 1);
  const MatrixXd perfect = SelectRows(MatrixXd(MatrixXd::Identity(2, 2)), truth);
  auto           metrics = MeasurePerformance({ perfect }, truth, { AllRows(100), 100 }, 1, 0)[0].metrics;
  EXPECT_LT(metrics["balanced_accuracy"].low, 0.85);
  EXPECT_LT(metrics["auc"].low, 0.85);
}

TEST(Metrics, CoverAnAreaOfAHalfOnSmallUnbalancedNullCohorts)
{
  const Rows truth{ 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 };
  int        misses = 0;
  for (unsigned int trial = 0; trial < 100; ++trial)
  {
    Random         random(2, trial);
    const MatrixXd posteriors = Softmax(MatrixXd::NullaryExpr(20, 2, [&] { return random.Normal(); }));
    const Estimate area = MeasurePerformance({ posteriors }, truth, { AllRows(20), 20 }, 1, trial)[0].metrics.at("auc");
    misses += area.low > 0.5 || area.high < 0.5 ? 1 : 0;
  }
  EXPECT_LE(misses, 9);
}

TEST(Evaluate, IsAtChanceWhenOnlySubjectsCanBeRecognised)
{
  Cohort cohort;
  for (std::size_t row = 0; row < 120; ++row)
  {
    Random own(1, row / 3);
    Scan   scan =
      MakeDisc(own.Normal() / 4, own, { { "label", row / 3 % 2 == 0 ? "a" : "b" }, { "subject", Text(row / 3) } });
    Raster image = scan.image->Load({});
    image.values[300 + row % 3] *= 1.01F;
    scan.image = HoldImage(image);
    cohort.push_back(scan);
  }
  const auto quick = [](EvaluationSetup & setup) { setup.options.fit.rule = Rule::Kernel; };
  EXPECT_NEAR(EvaluateWith(cohort, quick).performances[0].metrics.at("accuracy").value, 0.5, 0.2);
  for (Scan & scan : cohort)
  {
    scan.subject = "";
  }
  EXPECT_GT(EvaluateWith(cohort, quick).performances[0].metrics.at("accuracy").value, 0.8);
}

TEST(Evaluate, SaysWhenABaselineWinsOrLoses)
{
  Cohort cohort = MakePatients(60, 0);
  for (Scan & scan : cohort)
  {
    scan.covariates["score"] = Text((scan.label == "AD" ? 100 : 0) + std::stod(scan.covariates["age"]));
  }
  EXPECT_EQ(EvaluateWith(cohort).performances.size(), 4U);
  const Evaluation null = EvaluateWith(cohort, [](EvaluationSetup & setup) { setup.options.covariates = { "score" }; });
  EXPECT_EQ(null.performances.at(3).name, "covariates");
  EXPECT_GT(null.performances[3].lead.low, 0);

  const Evaluation real =
    EvaluateWith(MakePatients(60, 0.5), [](EvaluationSetup & setup) { setup.options.groupBy = "site"; });
  EXPECT_EQ(real.positive, "AD");
  EXPECT_EQ(real.confusion, (std::vector<Rows>{ { 30, 0 }, { 0, 30 } }));
  EXPECT_EQ(real.sites.at(2).counts, (Rows{ 10, 10 }));
  EXPECT_EQ(real.predictions.at(5).fold, 3U);
  EXPECT_LT(real.performances.at(2).lead.high, 0);
}

TEST(Evaluate, UsesATargetRegionForTheUptakeBaseline)
{
  const Evaluation result = EvaluateWith(MakePatients(30, 1), [](EvaluationSetup & setup) {
    setup.preparation.referenceRegion = MakeHalves(1, 0);
    setup.targetRegion = MakeHalves(0, 1);
  });
  EXPECT_EQ(result.performances.at(2).name, "composite SUVR");
  EXPECT_EQ(result.performances[2].metrics.at("auc").value, 1);
}

TEST(Evaluate, KeepsTestScansApart)
{
  Cohort training = MakePatients(12, 0.5);
  Cohort test = MakePatients(18, 0.5);
  test.erase(test.begin(), test.begin() + 12);
  test[0].covariates["synthetic"] = "yes";
  const auto withTest = [&](EvaluationSetup & setup) { setup.test = test; };
  EXPECT_EQ(EvaluateWith(training, withTest).predictions.size(), 5U);
  const Evaluation frozen =
    EvaluateWith(test, [&](EvaluationSetup & setup) { setup.frozen = std::make_shared<Model>(Fit(training)); });
  EXPECT_EQ(frozen.performances.at(0).posteriors, EvaluateWith(training, withTest).performances[0].posteriors);
  const auto withSmoothing = [&](EvaluationSetup & setup) {
    setup.frozen = std::make_shared<Model>(Fit(training));
    setup.preparation.options.smooth = 4;
  };
  EXPECT_TRUE(FailsWith([&] { EvaluateWith(test, withSmoothing); }, "the option smooth cannot be 4"));

  training[3].subject = "sub-7";
  test[2].subject = "SUB-7";
  EXPECT_TRUE(FailsWith([&] { EvaluateWith(training, withTest); }, "both the training and the test cohort"));
}

TEST(Explainer, RemovesWhatMakesAPatient)
{
  const Model       model = Fit(MakePatients(20, 0.6));
  const Scan        patient = MakePatients(21, 0.6).back();
  const Explanation explanation = Explainer(model, {}).Explain(
    Prepare(model.preparation, patient, {}).density, Classify(model, patient).posteriors, {});
  EXPECT_EQ(explanation.otherLabel, "CN");
  EXPECT_EQ(Classify(model, MakeScan(explanation.moved)).label, "CN");
  const std::vector<float> & difference = explanation.difference.values;
  const std::size_t          spot = *FindNearestVoxel(DiscGrid.size, Invert(IndexToWorld(DiscGrid))(Spot));
  EXPECT_LT(difference[spot], 0.8 * *std::ranges::min_element(difference));
}

TEST(Evaluation, DoesNotCompareTotalsAcrossUnits)
{
  EvaluationSetup setup;
  setup.options.folds = 2;
  for (const Scan & bar : MakeBars(24, 1))
  {
    const bool isInCounts = bar.label == "tall";
    Density    density = ToDensity(bar.image->Load({}));
    density.total *= isInCounts ? 1000 : 1;
    setup.cohort.push_back({ bar.name, HoldImage(ToImage(density), isInCounts ? "CNTS" : "BQML"), bar.label });
  }
  const Performance total = Evaluate(setup, {}, {}).result.performances.at(2);
  EXPECT_EQ(total.name, "total uptake");
  EXPECT_NEAR(total.metrics.at("balanced_accuracy").value, 0.5, 1e-9);
}
} // namespace
} // namespace itk::lot::test
