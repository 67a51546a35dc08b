#include "Models.h"
#include "Patients.h"

#include "model/ControlsFit.h"
#include "study/Deviation.h"

namespace itk::lot::test
{
namespace
{
/** Fits only what a deviation needs, which takes no maps. */
std::shared_ptr<Model>
FitOnlyControls(const Cohort &                   cohort,
                const std::vector<std::string> & adjust = {},
                const PreparationSetup &         setup = {},
                const TangentSpace *             meanSpace = nullptr)
{
  Notes notes;
  auto  model = std::make_shared<Model>();
  model->options.adjust = adjust;
  const Outcome  outcome = FindOutcome(cohort, model->options, notes);
  const MapStore store = PrepareToFit(cohort, outcome, model->options, setup, {}, notes, {});
  model->preparation = store.GetPreparation();
  model->labels = outcome.classes.labels;
  model->adjustment = outcome.adjustment;
  model->meanSpace =
    meanSpace != nullptr ? *meanSpace : TangentSpace(store.GetMeanDensity(AllRows(cohort.size()), {}), {}, false);
  model->controls = FitControls(*model, store, FoldSource(cohort, outcome, 0, notes), {});
  return model;
}

Deviation
Deviate(const std::shared_ptr<const Model> & model, const Scan & scan, const std::string & controls = {})
{
  return DeviationTest(model, { controls }).Measure(scan, {}).first;
}

TEST(Deviations, AreFoundInPlaceWithTheirSignAndSize)
{
  const DeviationTest test(std::make_shared<Model>(Fit(MakeControls(39))), {});
  for (const double depth : { 0.4, -0.4 })
  {
    const auto [deviation, images] = test.Measure(MakePerson(100, depth), {});
    const Cluster & strongest = deviation.strongest;
    EXPECT_EQ(strongest.p, 1.0 / 40);
    EXPECT_EQ(strongest.sign, depth > 0 ? -1 : 1);
    EXPECT_LE(std::hypot(strongest.peak[0] + DeficitCentre[0], strongest.peak[1] + DeficitCentre[1]), 2);
    const std::size_t centre =
      FindNearestVoxel(images.z.grid.size, Invert(IndexToWorld(images.z.grid))(DeficitCentre)).value_or(0);
    EXPECT_NEAR(images.percentChange.values[centre], -90 * depth, 10);
    double volume = 0;
    for (const Cluster & cluster : deviation.clusters)
    {
      EXPECT_LE(cluster.p, SignificanceLevel);
      volume += cluster.volume;
    }
    EXPECT_EQ(volume, 4 * (Eigen::ArrayXf::Map(images.z.values.data(), 400).abs() > test.GetThreshold()).count());
  }
}

TEST(Deviations, AlarmOnOneHealthyScanInTwentyInSmallAdjustedCohorts)
{
  constexpr unsigned int draws = 100;
  constexpr unsigned int each = 20;
  double                 alarms = 0;
  double                 halves = 0;
  for (unsigned int draw = 0; draw < draws; ++draw)
  {
    const DeviationTest test(FitOnlyControls(MakeControls(19, 100 * draw, 40), { "age", "sex" }), {});
    for (const Scan & scan : MakeControls(each, 100 * draw + 50, 40))
    {
      const double p = test.Measure(scan, {}).first.strongest.p;
      alarms += p <= SignificanceLevel ? 1 : 0;
      halves += p <= 0.5 ? 1 : 0;
    }
  }
  EXPECT_NEAR(alarms / (draws * each), 0.05, 0.02);
  EXPECT_NEAR(halves / (draws * each), 0.5, 0.06);
}

TEST(Deviations, OfAHeldOutSubjectAreThoseOfAFitWithoutIt)
{
  // The subject has two scans and a deficit, so it holds the two highest peaks.
  const Cohort others = MakeControls(12, 0, 40);
  Cohort       all = others;
  for (const unsigned int number : { 50U, 51U })
  {
    all.push_back(MakePerson(number, 0.5, 20 + number));
    all.back().subject = "twice";
  }
  PreparationSetup setup;
  setup.options.useTotal = true;
  const auto       model = FitOnlyControls(all, { "age", "sex" }, setup);
  const Controls & whole = model->controls[0];
  const auto       without = FitOnlyControls(others, { "age", "sex" }, setup, &model->meanSpace);
  without->controls[0].gains = whole.gains;
  const auto [low, high] = std::minmax({ std::abs(Deviate(without, all[12]).strongest.peakStatistic),
                                         std::abs(Deviate(without, all[13]).strongest.peakStatistic) });
  EXPECT_NEAR(whole.peaks[0] / high, 1, 2e-3);
  EXPECT_NEAR(whole.peaks[1] / low, 1, 2e-3);
  EXPECT_EQ(whole.CountHeldOut(), 13U);
  EXPECT_EQ(whole.FindP(whole.peaks[1]), 2.0 / 14);
}

TEST(Deviations, AreJudgedAtTheScansOwnAge)
{
  const auto adjusted = FitOnlyControls(MakeControls(39, 0, 40), { "age" });
  const Scan old = MakePerson(100, 0, 78);
  EXPECT_GT(Deviate(adjusted, old).strongest.p, SignificanceLevel);
  EXPECT_TRUE(Deviate(adjusted, old).flags.empty());
  Scan misdated = old;
  misdated.covariates["age"] = "42";
  EXPECT_LE(Deviate(adjusted, misdated).strongest.p, SignificanceLevel);
  EXPECT_EQ(Deviate(adjusted, MakePerson(100, 0, 15)).flags, Notes{ "its age is unlike any control's" });
  misdated.covariates.clear();
  EXPECT_TRUE(FailsWith([&] { Deviate(adjusted, misdated); }, "adjusted for age"));
}

TEST(Deviations, CountOnlyRealSubjectsThatCanBeHeldOut)
{
  Cohort cohort = MakeControls(30);
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    cohort[row].subject = Text(std::min<std::size_t>(row, 14) + (row < 20 ? 0 : row));
    cohort[row].covariates["synthetic"] = row < 20 ? "no" : "yes";
    cohort[row].covariates["site"] = row == 0 ? "B" : "A";
  }
  const DeviationTest test(FitOnlyControls(cohort, { "site" }), {});
  EXPECT_EQ(test.GetControls().subjects, 15U);
  EXPECT_EQ(test.GetControls().FindP(100), 1.0 / 15);
  ASSERT_EQ(test.GetNotes().size(), 2U);
  EXPECT_NE(test.GetNotes()[0].find("at least 19 controls, so fit the model to 5 more"), std::string::npos);
  EXPECT_TRUE(FailsWith([] { DeviationTest(FitOnlyControls(MakeControls(2)), {}); }, "at least 19"));
}

TEST(Deviations, TakeThePlainlyNegativeClassOrANamedOne)
{
  const auto fit = [](const std::vector<std::string> & labels) {
    Cohort cohort;
    for (unsigned int number = 0; number < 15; ++number)
    {
      cohort.push_back(MakePerson(number, number % 3 == 0 ? 0.6 : 0));
      cohort.back().label = labels[number % 3];
    }
    return FitOnlyControls(cohort);
  };
  const auto model = fit({ "AD", "CN", "MCI" });
  EXPECT_EQ(DeviationTest(model, {}).GetLabel(), "CN");
  EXPECT_EQ(Deviate(model, MakePerson(100, 0.6)).strongest.sign, -1);
  EXPECT_EQ(Deviate(model, MakePerson(100), "AD").strongest.sign, 1);
  EXPECT_TRUE(FailsWith([&] { DeviationTest(model, { "FTD" }); }, "its labels are AD, CN, MCI"));
  EXPECT_TRUE(FailsWith([&] { DeviationTest(fit({ "a", "b", "c" }), {}); }, "name one of a, b, c"));
}

TEST(Deviations, LeaveOutWhatAScanDoesNotCover)
{
  const auto model = FitOnlyControls(MakeControls(39));
  for (const double depth : { 0.0, 0.4 })
  {
    Raster cut = MakePerson(100, depth).image->Load({});
    cut.grid.size[1] = 14;
    cut.values.resize(CountVoxels(cut.grid.size));
    const Deviation deviation = Deviate(model, MakeScan(cut));
    EXPECT_EQ(deviation.strongest.p <= SignificanceLevel, depth > 0);
    EXPECT_EQ(deviation.flags.at(0).find("lacks"), 0U);
  }
}

TEST(Deviations, SeeAGlobalChangeOnlyIfTotalsAreUsed)
{
  Raster dim = MakePerson(100).image->Load({});
  Eigen::ArrayXf::Map(dim.values.data(), 400) *= 0.7F;
  EXPECT_TRUE(Deviate(FitOnlyControls(MakeControls(39)), MakeScan(dim)).clusters.empty());
  PreparationSetup setup;
  setup.options.useTotal = true;
  const Deviation deviation = Deviate(FitOnlyControls(MakeControls(39), {}, setup), MakeScan(dim));
  EXPECT_NEAR(deviation.strongest.effect.value, -30, 1);
  EXPECT_EQ(deviation.flags.at(0).find("deviates over"), 0U);
}

TEST(Deviations, DiscountASmallShiftButNotAFocalChange)
{
  const Grid grid = MakeGrid({ 40, 40, 1 });
  const auto blob = [&](double x, double width) {
    return Eigen::ArrayXf(Eigen::ArrayXf::Map(Blob(grid, { x, 0, 0 }, width).values.data(), 1600));
  };
  const ShiftFilter    filter(grid, blob(0, 5), 12);
  const Eigen::ArrayXf shifted = blob(0.5, 5) - blob(0, 5);
  EXPECT_LT(filter(shifted).abs().maxCoeff() / shifted.abs().maxCoeff(), 0.2);
  EXPECT_GT(filter(blob(4, 1.5)).maxCoeff() / blob(4, 1.5).maxCoeff(), 0.75);
}

TEST(Deviations, DoNotDependOnTheThreads)
{
  const Controls one = Fit(MakeControls(11)).controls.at(0);
  const Controls three = Fit(MakeControls(11), {}, {}, Execution(3)).controls.at(0);
  EXPECT_EQ(one.spreads, three.spreads);
  EXPECT_EQ(one.peaks, three.peaks);
}
} // namespace
} // namespace itk::lot::test
