#include "Support.h"

#include "io/ModelFile.h"
#include "study/Evaluation.h"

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
    const auto row = std::find_if(predictions.begin(),
                                  predictions.end(),
                                  [fold](const Prediction & each) { return each.fold == fold; }) -
                     predictions.begin();
    // Its place, size, total and grid all change.
    EvaluationSetup perturbed = setup;
    perturbed.cohort.at(row).image = HoldImage(Blob(MakeGrid({ 40, 30, 1 }, { 0.7, 0.7, 1 }), { 3, -2, 0 }, 3));
    EXPECT_EQ(saveLastModel(perturbed) == original, fold == 2);
  }
}
} // namespace
} // namespace itk::lot::test
