#include "Models.h"
#include "Scores.h"

#include "statistics/NumberMetrics.h"
#include "study/Evaluation.h"
#include "study/LinearPredictor.h"

#include <algorithm>

namespace itk::lot::test
{
namespace
{
EvaluationSetup
SetUpScores(Cohort cohort)
{
  EvaluationSetup setup;
  setup.cohort = std::move(cohort);
  setup.options.fit.outcome = "score";
  setup.options.folds = 3;
  return setup;
}

double
MetricOf(const Evaluation & evaluation, const std::string & method, const std::string & metric)
{
  const auto & all = evaluation.performances;
  return all.at(std::ranges::find_if(all, [&](const auto & each) { return each.name == method; }) - all.begin())
    .metrics.at(metric)
    .value;
}

TEST(Numbers, MetricsAreThoseOfTheTextbook)
{
  const std::vector<Estimate> predicted{ { 2, 0, 3 }, { 1, 0, 1.5 }, { 3, 2, 4 }, { 6, 4, 7.5 } };
  const std::vector<Estimate> constant(4, { 0.1, 0, 5 });
  const auto                  results =
    MeasureNumbers({ predicted, constant }, Eigen::Vector4d(1, 2, 3, 4), GroupByKey(AllRows(4)), 0, false);
  const auto & metrics = results[0].metrics;
  EXPECT_NEAR(metrics.at("correlation").value, 7 / std::sqrt(70), 1e-12);
  EXPECT_DOUBLE_EQ(metrics.at("mean_absolute_error").value, 1);
  EXPECT_DOUBLE_EQ(metrics.at("root_mean_squared_error").value, std::sqrt(1.5));
  EXPECT_DOUBLE_EQ(metrics.at("coverage").value, 0.75);
  EXPECT_DOUBLE_EQ(metrics.at("mean_width").value, 2.5);
  EXPECT_TRUE(std::isnan(results[1].metrics.at("correlation").value));
  EXPECT_NEAR(results[1].lead.value, -1.4, 1e-12);
  EXPECT_LT(results[1].metrics.at("coverage").low, 0.6);
}

TEST(Numbers, ALargeCohortsEqualErrorsStillLeaveDoubt)
{
  const std::vector<Estimate> predicted(1000, { 1, 0, 2 });
  const Estimate              error =
    MeasureNumbers({ predicted }, VectorXd::Zero(1000), GroupByKey(AllRows(1000)), 0, false)[0].metrics.at(
      "mean_absolute_error");
  EXPECT_NEAR(error.high, 1.048, 0.002);
}

/** Ridge regression on noise, in five folds. */
std::vector<Estimate>
CrossValidateOnNoise(const VectorXd & truth, Random & random)
{
  const Cohort          cohort(truth.size(), MakeScan({}));
  const MatrixXd        points = MatrixXd::NullaryExpr(truth.size(), 5, [&] { return random.Normal(); });
  Notes                 notes;
  std::vector<Estimate> predicted(cohort.size());
  for (const Fold & fold : FoldSource(cohort, Outcome::OfNumbers(truth), 0, notes).Stratify(5))
  {
    const FoldSource inner(
      Select(cohort, fold.training), Outcome::OfNumbers(SelectRows(truth, fold.training)), 0, notes);
    const LinearPredictor predictor(SelectRows(points, fold.training), inner, {});
    for (const std::size_t row : fold.heldOut)
    {
      predicted[row] = predictor(SelectRows(points, { row })).number;
    }
  }
  return predicted;
}

TEST(Numbers, IntervalsAreHonestOnSmallNullCohorts)
{
  constexpr int         trials = 200;
  constexpr int         subjects = 20;
  int                   misses = 0;
  double                coverage = 0;
  std::vector<Estimate> errors;
  double                meanError = 0;
  for (int trial = 0; trial < trials; ++trial)
  {
    Random         random(1, trial);
    const VectorXd truth = VectorXd::NullaryExpr(subjects, [&] { return random.Normal(); });
    auto           metrics =
      MeasureNumbers({ CrossValidateOnNoise(truth, random) }, truth, GroupByKey(AllRows(subjects)), 0, true)[0].metrics;
    misses += metrics["correlation"].low > 0 || metrics["correlation"].high < 0 ? 1 : 0;
    coverage += metrics["coverage"].value / trials;
    errors.push_back(metrics["mean_absolute_error"]);
    meanError += errors.back().value / trials;
  }
  const auto errorMisses = std::count_if(
    errors.begin(), errors.end(), [&](const Estimate & each) { return meanError < each.low || meanError > each.high; });
  EXPECT_LE(misses, 0.07 * trials);
  EXPECT_LE(errorMisses, 0.07 * trials);
  EXPECT_NEAR(coverage, 0.95, 0.025);
}

TEST(Numbers, EachFoldSpansTheOutcome)
{
  Random         random(1, 0);
  const VectorXd numbers = VectorXd::NullaryExpr(50, [&] { return random.Uniform(); });
  const double   median = Quantile(ToStd(numbers), 0.5);
  Notes          notes;
  for (const Fold & fold : FoldSource(Cohort(50, MakeScan({})), Outcome::OfNumbers(numbers), 0, notes).Stratify(5))
  {
    EXPECT_EQ(fold.heldOut.size(), 10U);
    EXPECT_EQ((SelectRows(numbers, fold.heldOut).array() < median).count(), 5);
  }
}

TEST(Numbers, AreEvaluatedBesideTheBaselines)
{
  EvaluationSetup setup = SetUpScores(MakeScoredBars(46, 1));
  setup.cohort[0].covariates["score"] = "";
  setup.cohort[1].label = "the only label";
  setup.options.covariates = { "age" };
  const Evaluation result = Evaluate(setup, {}, {}).result;
  EXPECT_EQ(result.predictions.size(), 45U);
  for (const char * method : { "model", "linear on voxels", "smoothed voxels", "total uptake" })
  {
    EXPECT_GT(MetricOf(result, method, "correlation"), 0.95) << method;
    EXPECT_LT(MetricOf(result, method, "mean_absolute_error"), 0.7) << method;
    EXPECT_GT(MetricOf(result, method, "coverage"), 0.85) << method;
  }
  for (const char * method : { "covariates", "training mean" })
  {
    EXPECT_NEAR(MetricOf(result, method, "mean_absolute_error"), 2.5, 0.5) << method;
  }
  EXPECT_LT(result.performances.back().lead.high, 0);
}

TEST(Numbers, ATestCohortAndAFrozenModelAgree)
{
  EvaluationSetup setup = SetUpScores(MakeScoredBars(24, 1, 1));
  setup.options.fit.adjust = { "site" };
  setup.test = MakeScoredBars(9, 2, 1);
  const EvaluationRun tested = Evaluate(setup, {}, {});
  EvaluationSetup     frozen;
  frozen.cohort = setup.test;
  frozen.frozen = tested.model;
  const Evaluation result = Evaluate(frozen, {}, {}).result;
  EXPECT_EQ(result.outcome, "score");
  EXPECT_EQ(MetricOf(result, "model", "mean_absolute_error"), MetricOf(tested.result, "model", "mean_absolute_error"));
  frozen.options.fit.outcome = "age";
  EXPECT_TRUE(FailsWith([&] { Evaluate(frozen, {}, {}); }, "fitted with score"));
}

TEST(Numbers, AdjustingHelpsTheModelAndTheBaselinesAlike)
{
  EvaluationSetup setup = SetUpScores(MakeScoredBars(60, 1, 4));
  for (Scan & scan : setup.cohort)
  {
    // The codes are out of order, so they help only as groups.
    scan.covariates["ward"] = Text((std::stoi(scan.covariates["site"]) + 1) % 3);
  }
  const Evaluation plain = Evaluate(setup, {}, {}).result;
  setup.options.fit.adjust = setup.options.categorical = { "ward" };
  const Evaluation adjusted = Evaluate(setup, {}, {}).result;
  for (const char * method : { "model", "linear on voxels", "smoothed voxels", "total uptake" })
  {
    EXPECT_LT(MetricOf(adjusted, method, "mean_absolute_error"), 0.7 * MetricOf(plain, method, "mean_absolute_error"))
      << method;
  }
}

TEST(Numbers, AHeldOutSiteMayBeAdjustedFor)
{
  EvaluationSetup setup = SetUpScores(MakeScoredBars(45, 1));
  setup.options.groupBy = "site";
  setup.options.fit.adjust = { "site" };
  const Evaluation result = Evaluate(setup, {}, {}).result;
  ASSERT_EQ(result.sites.size(), 3U);
  EXPECT_EQ(result.sites[0].counts, Rows{ 15 });
  EXPECT_GT(MetricOf(result, "model", "correlation"), 0.9);
  EXPECT_GT(MetricOf(result, "linear on voxels", "correlation"), 0.9);
}

TEST(Numbers, ACovariateThatIsConstantInTrainingChangesNothing)
{
  EvaluationSetup setup = SetUpScores(MakeScoredBars(23, 1));
  setup.test = MakeScoredBars(6, 2);
  for (Scan & scan : setup.cohort)
  {
    scan.covariates["age"] = "70.1";
  }
  const Evaluation plain = Evaluate(setup, {}, {}).result;
  setup.options.fit.adjust = { "age" };
  const Evaluation adjusted = Evaluate(setup, {}, {}).result;
  for (const char * method : { "model", "linear on voxels", "smoothed voxels", "total uptake" })
  {
    EXPECT_NEAR(MetricOf(adjusted, method, "mean_absolute_error"), MetricOf(plain, method, "mean_absolute_error"), 1e-6)
      << method;
  }
}

TEST(Numbers, RefuseWhatCannotBeEvaluated)
{
  EvaluationSetup setup = SetUpScores(MakeScoredBars(4, 1));
  EXPECT_TRUE(FailsWith([&] { Evaluate(setup, {}, {}); }, "subjects"));
  for (Scan & scan : setup.cohort)
  {
    scan.covariates["score"] = "3";
  }
  EXPECT_TRUE(FailsWith([&] { Evaluate(setup, {}, {}); }, "the same score"));
  setup.options.positive = "3";
  EXPECT_TRUE(FailsWith([&] { Evaluate(setup, {}, {}); }, "is a number"));
}

TEST(SharedPriors, LeaveAnEmptyBaselineTheSameInEveryFold)
{
  EvaluationSetup setup;
  setup.cohort = MakeBars(17, 1);
  setup.options.folds = 3;
  setup.options.covariates = { "age" };
  for (Scan & scan : setup.cohort)
  {
    scan.covariates["age"] = "70";
  }
  const Performance baseline = Evaluate(setup, {}, {}).result.performances.at(3);
  ASSERT_EQ(baseline.name, "covariates");
  for (const std::vector<double> & posteriors : baseline.posteriors)
  {
    EXPECT_NEAR(posteriors.at(0), 9.0 / 17, 1e-4);
  }
}
} // namespace
} // namespace itk::lot::test
