#include "Support.h"

#include "base/Text.h"
#include "cohort/Folds.h"

namespace itk::lot::test
{
namespace
{
TEST(FoldSource, KeepsSubjectsWholeAndClassesEven)
{
  Cohort cohort;
  for (std::size_t subject = 0; subject < 60; ++subject)
  {
    cohort.insert(cohort.end(), 1 + subject % 3, MakeScan({}, subject < 15 ? "rare" : "common", Text(subject)));
  }
  Notes            notes;
  const FoldSource source(cohort, { FindClasses(cohort, notes) }, 1, notes);
  const Rows &     subjects = source.GetSubjects().ofRow;
  Rows             timesHeldOut(cohort.size());
  for (const Fold & fold : source.Stratify(5))
  {
    const Rows training = Select(subjects, fold.training);
    const Rows heldOut = Select(source.GetOutcome().classes.ofRow, fold.heldOut);
    EXPECT_EQ(std::count(heldOut.begin(), heldOut.end(), 1), 6);
    for (const std::size_t row : fold.heldOut)
    {
      ++timesHeldOut[row];
      EXPECT_EQ(std::count(training.begin(), training.end(), subjects[row]), 0);
    }
  }
  EXPECT_EQ(timesHeldOut, Rows(timesHeldOut.size(), 1));
}

TEST(FoldSource, DividesANumberIntoEvenFolds)
{
  Notes                   notes;
  const std::vector<Fold> folds =
    FoldSource(MakeBars(20, 1), Outcome::OfNumbers(VectorXd::LinSpaced(20, 0, 1)), 0, notes).MakeInnerFolds();
  ASSERT_EQ(folds.size(), InnerFolds);
  for (const Fold & fold : folds)
  {
    EXPECT_EQ(fold.heldOut.size(), 4U);
  }
}
} // namespace
} // namespace itk::lot::test
