#include "study/Splits.h"

#include "study/Columns.h"
#include "transport/Error.h"

#include <set>

namespace itk::lot
{
namespace
{
void
AddRealScans(const Cohort & scans, Cohort & cohort, Notes & notes)
{
  const std::size_t before = cohort.size();
  std::copy_if(scans.begin(), scans.end(), std::back_inserter(cohort), std::not_fn(IsSynthetic));
  if (cohort.size() == before)
  {
    Fail("there are no real scans to test on, and synthesized ones are never tested");
  }
  if (const std::size_t left = scans.size() - (cohort.size() - before); left > 0)
  {
    notes.push_back(Text(left,
                         " synthesized scans are left out. They are never tested on, and are trained on only with "
                         "--test, since they may stem from a held-out scan."));
  }
}

void
RequireSeparateSubjects(const Splits & splits, const std::string & sides)
{
  for (const Fold & fold : splits.folds)
  {
    const Rows                  training = Select(splits.subjects.ofRow, fold.training);
    const std::set<std::size_t> trained(training.begin(), training.end());
    std::vector<std::string>    shared;
    for (const std::size_t row : fold.heldOut)
    {
      if (const Scan & scan = splits.cohort[row]; trained.count(splits.subjects.ofRow[row]) > 0)
      {
        shared.push_back(scan.subject.empty() ? scan.name : scan.subject);
      }
    }
    if (!shared.empty())
    {
      Fail("these subjects are in ",
           sides,
           ", which would flatter the result: ",
           ListNames(shared),
           "; keep each on one side");
    }
  }
}

void
SplitBySite(Splits & splits, const std::string & column, Notes & notes)
{
  const Classes sites = GroupByText(splits.sites, notes);
  if (sites.count < 2 || sites.labels[0].empty())
  {
    Fail("to leave out one ", column, " at a time, every scan needs one, and there must be at least two");
  }
  splits.folds = HoldOutEach(sites);
  splits.design = Text("Each of the ", sites.count, " values of ", column, " was held out in turn");
  RequireSeparateSubjects(splits, Text("more than one ", column));
}
} // namespace

Splits
MakeSplits(const Cohort &            cohort,
           const Cohort &            test,
           bool                      isFrozen,
           const EvaluationOptions & options,
           const ReadOptions &       read,
           Notes &                   notes)
{
  if ((isFrozen ? 1 : 0) + (test.empty() ? 0 : 1) + (options.groupBy.empty() ? 0 : 1) > 1)
  {
    Fail("choose only one of a test cohort, a column to group by, and a frozen model");
  }
  Splits splits;
  splits.cohort = test.empty() ? Cohort() : cohort;
  const std::size_t firstTested = splits.cohort.size();
  AddRealScans(test.empty() ? cohort : test, splits.cohort, notes);
  std::set<std::string> units;
  for (const ImageHeader & header : CheckCohort(splits.cohort, read, true))
  {
    units.insert(header.unit);
  }
  units.erase("");
  splits.hasMixedUnits = units.size() > 1;
  splits.classes = FindClasses(splits.cohort, notes);
  splits.subjects = FindSubjects(splits.cohort, notes);
  if (splits.classes.labels[0].empty() || (splits.classes.count < 2 && !isFrozen))
  {
    Fail("an evaluation needs at least two labels; add a label column, or name it with --label-column");
  }
  const std::string site = options.groupBy.empty() ? options.siteColumn : options.groupBy;
  const bool        hasSites =
    site != EvaluationOptions().siteColumn || !options.groupBy.empty() || HasColumn(splits.cohort, site);
  splits.sites = hasSites ? ReadColumn(splits.cohort, site) : std::vector<std::string>(splits.cohort.size());

  if (isFrozen || !test.empty())
  {
    const Rows all = AllRows(splits.cohort.size());
    const auto middle = all.begin() + static_cast<Index>(firstTested);
    splits.folds = { { { all.begin(), middle }, { middle, all.end() } } };
    splits.design = isFrozen ? "A frozen model was scored on every scan"
                             : Text("A model of ", firstTested, " scans was scored on a separate cohort");
    RequireSeparateSubjects(splits, "both the training and the test cohort");
  }
  else if (!options.groupBy.empty())
  {
    SplitBySite(splits, options.groupBy, notes);
  }
  else
  {
    splits.folds = MakeFolds(splits.classes, splits.subjects, options.folds, options.fit.seed);
    splits.design = Text("Stratified cross-validation in ", splits.folds.size(), " folds, with each subject in one");
  }
  return splits;
}
} // namespace itk::lot
