#include "Models.h"

#include "base/Text.h"
#include "embed/Histogram.h"
#include "io/ModelFile.h"
#include "model/Sampling.h"
#include "report/Pages.h"
#include "statistics/Metrics.h"
#include "statistics/Random.h"

#include <algorithm>

namespace itk::lot::test
{
namespace
{
constexpr Triple FirstSpot{ 4, 2, 0 };
constexpr Triple SecondSpot{ -4, -3, 0 };

/** A disc with smooth random variation, whose uptake in two small spots is raised by these shares. */
Scan
MakeDisc(Random & random, double first, double second = 0, double scale = 1)
{
  const auto bump = [](const Triple & point, const Triple & centre, double width) {
    return std::exp(-(std::pow(point[0] - centre[0], 2) + std::pow(point[1] - centre[1], 2)) / (2 * width * width));
  };
  std::vector<std::pair<Triple, double>> ripples(30);
  for (auto & ripple : ripples)
  {
    ripple = { { 20 * random.Uniform() - 10, 20 * random.Uniform() - 10, 0 }, 0.08 * random.Normal() };
  }
  return MakeScan(Paint(MakeGrid({ 22, 22, 1 }), [&](const Triple & point) {
    double logarithm = -std::pow(std::hypot(point[0], point[1]) / 9, 6);
    for (const auto & [centre, height] : ripples)
    {
      logarithm += height * bump(point, centre, 1.5);
    }
    return scale * std::exp(logarithm) *
           (1 + first * bump(point, FirstSpot, 1.5) + second * bump(point, SecondSpot, 1.5));
  }));
}

Cohort
MakeDiscs(std::size_t count, unsigned int seed, double effect, std::size_t oneIn = 2)
{
  Cohort cohort;
  for (std::size_t row = 0; row < count; ++row)
  {
    Random random(seed, row);
    cohort.push_back(MakeDisc(random, row % oneIn == 0 ? effect : 0));
    cohort.back().label = row % oneIn == 0 ? "patient" : "control";
  }
  return cohort;
}

/** The first spot follows the score, and the second the age. The score follows the age by this much. */
Cohort
MakeScores(std::size_t count, unsigned int seed, double scoreEffect, double ageEffect, double link)
{
  Cohort cohort;
  for (std::size_t row = 0; row < count; ++row)
  {
    Random       random(seed, row);
    const double age = random.Normal();
    const double score = link * age + std::sqrt(1 - link * link) * random.Normal();
    cohort.push_back(MakeDisc(random, scoreEffect * score, ageEffect * age));
    cohort.back().covariates = { { "age", Text(70 + 8 * age) }, { "score", Text(20 + 5 * score) } };
  }
  return cohort;
}

struct ScoreResults
{
  double correlation;
  double coverage;
};

ScoreResults
PredictScores(const Model & model, const Cohort & cohort)
{
  const Classifier classifier(model, {}, {}, {});
  VectorXd         truth(cohort.size());
  VectorXd         predicted(cohort.size());
  double           covered = 0;
  for (EigenIndex row = 0; row < truth.size(); ++row)
  {
    const Estimate number = classifier.Classify(cohort[row], {}).number;
    truth(row) = std::stod(cohort[row].covariates.at("score"));
    predicted(row) = number.value;
    covered += number.low <= truth(row) && truth(row) <= number.high ? 1 : 0;
  }
  return { Correlation(truth, predicted), covered / static_cast<double>(truth.size()) };
}

double
MeanConfidence(const Model & model, const Cohort & cohort)
{
  const Classifier classifier(model, {}, {}, {});
  double           sum = 0;
  for (const Scan & scan : cohort)
  {
    sum += ToEigen(classifier.Classify(scan, {}).posteriors).maxCoeff();
  }
  return sum / static_cast<double>(cohort.size());
}

FitOptions
ToPredictScores(std::vector<std::string> adjust = {})
{
  FitOptions options;
  options.outcome = "score";
  options.adjust = std::move(adjust);
  return options;
}

TEST(Histogram, GivesTheLogarithmsOfTwoLevels)
{
  // A quarter of the mass is in the lower level.
  std::vector<float> masses(100, 0.0025F);
  masses.insert(masses.end(), 50, 0.015F);
  masses.insert(masses.end(), 30, 0.0F);
  const std::vector<float> quantiles = FindLogQuantiles(masses);
  for (std::size_t share = 0; share < NumberOfQuantiles; ++share)
  {
    EXPECT_NEAR(quantiles[share], std::log(share < NumberOfQuantiles / 4 ? 0.0025 : 0.015), 1e-5);
  }
}

TEST(Ensemble, FindsAFocalDeficitAndSaysWhere)
{
  const Model model = Fit(MakeDiscs(40, 1, -0.45, 4));
  EXPECT_GT(Accuracy(model, MakeDiscs(60, 2, -0.45)), 0.88);
  const EnsembleMember & fine = *std::ranges::find_if(
    model.ensemble.members, [](const EnsembleMember & member) { return member.source == Source::Local; });
  const std::vector<float> evidence = LocalView(model.meanSpace, fine.scale).ToVoxels(fine.evidence);
  const std::size_t        peak = std::ranges::max_element(evidence) - evidence.begin();
  const Triple             place = IndexToWorld(model.preparation.grid)(ToPoint(Shape{ peak % 22, peak / 22, 0 }));
  EXPECT_LT(std::hypot(place[0] - FirstSpot[0], place[1] - FirstSpot[1]), 2);
  EXPECT_EQ(fine.signs[ArgMax(ToEigen(fine.evidence))], -1);
  EXPECT_NE(RenderFit(model, MakeDiscs(40, 1, -0.45, 4)).find("more uptake in patient"), std::string::npos);
}

TEST(Ensemble, IsUnsureOfMeaninglessLabels)
{
  const Cohort probes = MakeDiscs(10, 100, 0);
  double       confidence = 0;
  for (unsigned int seed = 0; seed < 8; ++seed)
  {
    confidence += MeanConfidence(Fit(MakeDiscs(40, seed, 0)), probes) / 8;
  }
  EXPECT_LT(confidence, 0.58);
}

TEST(Ensemble, GainsNoConfidenceFromItsOwnSamplesOrFromRepeatedScans)
{
  const Cohort real = MakeDiscs(20, 1, 0);
  const Cohort probes = MakeDiscs(30, 2, 0);
  const Model  model = Fit(real);
  Cohort       augmented = real;
  Cohort       repeated;
  for (std::size_t number = 0; number < 100; ++number)
  {
    const Scan & source = real[number % real.size()];
    augmented.push_back(MakeScan(Decode(model, Draw(model, {}, source.label, number), {}).image, source.label));
    augmented.back().covariates["synthetic"] = "yes";
    Raster again = source.image->Load({});
    again.values[number] += 0.01F;
    repeated.push_back(MakeScan(again, source.label, Text(number % real.size())));
  }
  const double confidence = MeanConfidence(model, probes);
  const Model  withSamples = Fit(augmented);
  EXPECT_NEAR(MeanConfidence(withSamples, probes), confidence, 0.03);
  EXPECT_EQ(withSamples.typicality.rows, AllRows(real.size()));
  EXPECT_NEAR(MeanConfidence(Fit(repeated), probes), confidence, 0.03);
}

TEST(Ensemble, PredictsNumbersWithinItsIntervals)
{
  const ScoreResults results =
    PredictScores(Fit(MakeScores(100, 1, 0.2, 0, 0), ToPredictScores()), MakeScores(200, 2, 0.2, 0, 0));
  EXPECT_GT(results.correlation, 0.85);
  EXPECT_NEAR(results.coverage, 0.95, 0.04);
}

TEST(Ensemble, TakesTheRootOfAScoreThatCrowdsAtOneEnd)
{
  for (const double side : { 1.0, -1.0 })
  {
    const auto make = [side](unsigned int seed) {
      Cohort cohort;
      for (std::size_t row = 0; row < 60; ++row)
      {
        Random       random(seed, row);
        const double root = random.Uniform();
        cohort.push_back(MakeDisc(random, 2 * root));
        cohort.back().covariates["score"] = Text(30 + side * 30 * std::pow(root, 3));
      }
      return cohort;
    };
    const Model model = Fit(make(1), ToPredictScores());
    EXPECT_EQ(model.scale.side, side);
    EXPECT_GT(PredictScores(model, make(2)).correlation, 0.9);
  }
}

TEST(Ensemble, FlagsNoMoreScansOnceAdjusted)
{
  const auto addSites = [](Cohort cohort) {
    for (std::size_t row = 0; row < cohort.size(); ++row)
    {
      cohort[row].covariates["site"] = Text(row % 4);
    }
    return cohort;
  };
  double flagged = 0;
  for (unsigned int seed = 1; seed <= 5; ++seed)
  {
    const Model      model = Fit(addSites(MakeScores(24, seed, 0.2, 0, 0)), ToPredictScores({ "age", "site" }));
    const Classifier classifier(model, {}, {}, {});
    for (const Scan & scan : addSites(MakeScores(40, 100 + seed, 0.2, 0, 0)))
    {
      flagged += classifier.Classify(scan, {}).flags.empty() ? 0 : 1.0 / 200;
    }
  }
  // Twenty-four scans allow a rate of 4%.
  EXPECT_LT(flagged, 0.09);
}

TEST(Ensemble, AdjustsAwayAConfoundAndKeepsTheEffect)
{
  const auto correlate = [](double scoreEffect, const std::vector<std::string> & adjust) {
    return PredictScores(Fit(MakeScores(60, 1, scoreEffect, 0.2, 0.7), ToPredictScores(adjust)),
                         MakeScores(150, 2, scoreEffect, 0.2, 0.7))
      .correlation;
  };
  EXPECT_GT(correlate(0, {}), 0.5);
  EXPECT_LT(std::abs(correlate(0, { "age" })), 0.25);
  // Age explains half of the score's variance, which leaves at most 0.71.
  EXPECT_GT(correlate(0.2, { "age" }), 0.45);
}

using EnsembleFile = FolderTest;

TEST_F(EnsembleFile, KeepsNumbersAndAdjustments)
{
  Cohort cohort = MakeScores(20, 1, 0.2, 0.2, 0);
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    cohort[row].covariates["site"] = Text(row % 2);
  }
  cohort[3].covariates["score"] = "";
  const Model model = Fit(cohort, ToPredictScores({ "age", "site" }));
  EXPECT_EQ(model.omittedRows, Rows{ 3 });
  WriteModel(model, At("model.h5"));
  const auto read = ReadModel(At("model.h5"));
  Scan       scan = cohort[3];
  EXPECT_EQ(Classify(*read, scan).number.high, Classify(model, scan).number.high);

  scan.covariates["site"] = "7";
  EXPECT_EQ(Classify(*read, scan).flags.back(), "not adjusted for its unknown site");
  scan.covariates.erase("age");
  EXPECT_TRUE(FailsWith([&] { Classify(*read, scan); }, "adjusted for age"));
}

TEST(Ensemble, RefusesWhatItCannotLearn)
{
  Cohort cohort = MakeScores(12, 1, 0, 0, 0);
  EXPECT_TRUE(FailsWith([&] { Fit(cohort, ToPredictScores({ "Score" })); }, "what is to be predicted"));
  EXPECT_TRUE(FailsWith([&] { Fit({ cohort.begin(), cohort.begin() + 3 }, ToPredictScores()); }, "four real subjects"));
  FitOptions options = ToPredictScores();
  options.rule = Rule::Tangent;
  EXPECT_TRUE(FailsWith([&] { Fit(cohort, options); }, "needs the default rule"));
  EXPECT_TRUE(FailsWith([&] { FindOption(Declare(options), "views").set("pixels"); }, "transport|voxels"));
  cohort[2].covariates["score"] = "30+";
  EXPECT_TRUE(FailsWith([&] { Fit(cohort, ToPredictScores()); }, "30+"));
}

TEST(Outcomes, TellsMeasurementsFromDigitsAndRatings)
{
  const auto find = [](const std::vector<std::string> & labels) {
    Cohort cohort = MakeBars(labels.size(), 1);
    for (std::size_t row = 0; row < labels.size(); ++row)
    {
      cohort[row].label = labels[row];
    }
    Notes notes;
    return FindOutcome(cohort, {}, notes).classes.count;
  };
  EXPECT_EQ(find({ "0", "1", "2", "3", "4", "5" }), 6U);
  EXPECT_EQ(find({ "0", "0", "0.5", "0.5", "1", "2", "3" }), 5U);
  EXPECT_TRUE(FailsWith([&] { find({ "27", "29", "29", "30", "22", "18" }); }, "to predict a number"));
}

TEST(Rules, AllSeeTotalsWhenAskedTo)
{
  const auto make = [](unsigned int seed) {
    Cohort cohort;
    for (std::size_t row = 0; row < 20; ++row)
    {
      Random random(seed, row);
      cohort.push_back(MakeDisc(random, 0, 0, row % 2 == 0 ? 1.5 : 1));
      cohort.back().label = row % 2 == 0 ? "high" : "low";
    }
    return cohort;
  };
  PreparationSetup setup;
  setup.options.useTotal = true;
  for (const double reach : { NoReach, AutoReach })
  {
    for (const Rule rule : { Rule::Auto, Rule::Tangent, Rule::Image, Rule::Total })
    {
      FitOptions options;
      options.rule = rule;
      options.map.reach = reach;
      EXPECT_EQ(Accuracy(Fit(make(1), options, setup), make(2)), 1) << static_cast<int>(rule);
    }
  }
}

TEST(Rules, AreNeverSureOfSixSubjectsAClassWithoutCause)
{
  const Cohort probes = MakeDiscs(10, 100, 0);
  for (const Rule rule : { Rule::Auto, Rule::Transport })
  {
    FitOptions options;
    options.rule = rule;
    double confidence = 0;
    for (unsigned int seed = 0; seed < 8; ++seed)
    {
      confidence += MeanConfidence(Fit(MakeDiscs(12, seed, 0), options), probes) / 8;
    }
    EXPECT_LT(confidence, 0.72) << static_cast<int>(rule);
  }
}
} // namespace
} // namespace itk::lot::test
