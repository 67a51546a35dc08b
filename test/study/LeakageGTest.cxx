#include "Models.h"

#include "base/Text.h"
#include "io/ModelFile.h"
#include "report/Pages.h"
#include "study/Evaluation.h"

#include <algorithm>

namespace itk::lot::test
{
namespace
{
using Leakage = FolderTest;

TEST_F(Leakage, AHeldOutScanLeavesNoTraceInItsFoldsModel)
{
  EvaluationSetup setup;
  setup.cohort = MakeBars(20, 1);
  setup.options.folds = 2;
  setup.preparation.options.align = Alignment::Moments;
  setup.preparation.options.useTotal = true;
  const auto saveLastModel = [&](const EvaluationSetup & each) {
    WriteModel(*Evaluate(each, {}, {}).model, At("model.h5"));
    return ReadBytes(At("model.h5"));
  };
  const std::string             original = saveLastModel(setup);
  const std::vector<Prediction> predictions = Evaluate(setup, {}, {}).result.predictions;
  for (const std::size_t fold : { 1, 2 })
  {
    const auto row = std::ranges::find_if(predictions, [fold](const Prediction & each) { return each.fold == fold; }) -
                     predictions.begin();
    // Its place, size, total and grid all change.
    EvaluationSetup perturbed = setup;
    perturbed.cohort.at(row).image = HoldImage(Blob(MakeGrid({ 40, 30, 1 }, { 0.7, 0.7, 1 }), { 3, -2, 0 }, 3));
    EXPECT_EQ(saveLastModel(perturbed) == original, fold == 2);
  }
}

TEST_F(Leakage, CopiesUnderOtherNamesShareAFold)
{
  EvaluationSetup setup;
  setup.cohort = MakeBars(12, 1);
  setup.options.fit.rule = Rule::Kernel;
  const Cohort copies = MakeBars(12, 1);
  setup.cohort.insert(setup.cohort.end(), copies.begin(), copies.end());
  const std::vector<Prediction> predictions = Evaluate(setup, {}, {}).result.predictions;
  for (std::size_t row = 0; row < copies.size(); ++row)
  {
    EXPECT_EQ(predictions.at(row).fold, predictions.at(row + copies.size()).fold);
  }
}

TEST_F(Leakage, ACopyOfATestScanIsNotTrainedOn)
{
  EvaluationSetup setup;
  setup.cohort = MakeBars(12, 1);
  setup.test = MakeBars(4, 2);
  const auto expected = Evaluate(setup, {}, {}).result.performances.at(0).posteriors;
  setup.cohort.push_back(MakeBars(4, 2)[0]);
  setup.cohort.back().name = "twin";
  const Evaluation result = Evaluate(setup, {}, {}).result;
  EXPECT_EQ(result.performances.at(0).posteriors, expected);
  EXPECT_NE(ListNames(result.notes).find("twin"), std::string::npos);
}

TEST_F(Leakage, CopiesWhoseLabelsConflictAreNotFitted)
{
  const Cohort clean = MakeBars(12, 1);
  Cohort       cohort = clean;
  for (const char * label : { "tall", "wide" })
  {
    cohort.insert(cohort.begin(), MakeScan(MakeBars(1, 2)[0].image->Load({}), label));
    cohort.front().name = "disputed";
  }
  const Model model = Fit(cohort);
  EXPECT_EQ(Describe(model), Describe(Fit(clean)));
  EXPECT_EQ(RenderFit(model, cohort), RenderFit(Fit(clean), clean));
}

TEST_F(Leakage, SynthesizedScansNeverCalibrate)
{
  Cohort cohort = MakeBars(30, 1);
  for (std::size_t row = 10; row < cohort.size(); ++row)
  {
    cohort[row].covariates["synthetic"] = "yes";
  }
  EXPECT_EQ(Fit(cohort).blend.innerRows, AllRows(10));
}
} // namespace
} // namespace itk::lot::test
