#include "cohort/Splits.h"

#include "base/Error.h"
#include "cohort/Columns.h"
#include "cohort/Copies.h"

#include <algorithm>
#include <set>

namespace itk::lot
{
namespace
{
void
SplitBySite(Splits & splits, const FoldSource & source, const std::string & column, Notes & notes)
{
  const Classes sites = GroupByText(splits.sites, notes);
  if (sites.count < 2 || sites.labels[0].empty())
  {
    Fail("to leave out one ", column, " at a time, every scan needs one, and there must be at least two");
  }
  splits.folds = source.HoldOutEach(sites, Text("more than one ", column));
  splits.design = Text("Each of the ", sites.count, " values of ", column, " was held out in turn");
}

std::string
NameLaterCopies(const Cohort & cohort, const Grouping & copies)
{
  std::vector<std::string> names;
  for (const Rows & rows : copies.Split())
  {
    std::transform(
      rows.begin() + 1, rows.end(), std::back_inserter(names), [&](std::size_t row) { return cohort[row].Where(); });
  }
  return ListNames(names);
}

Cohort
KeepScansWithOutcome(const Cohort & cohort, const FitOptions & options, Notes & notes)
{
  return OmitRows(cohort, FindRowsWithoutOutcome(cohort, options, notes));
}

void
RequireSomethingToPredict(const Outcome & outcome, const std::string & column, bool isFrozen)
{
  if (!outcome.IsNumeric() && (outcome.classes.labels[0].empty() || (outcome.classes.count < 2 && !isFrozen)))
  {
    Fail("an evaluation needs at least two labels; add a label column, name it with --label-column, or name a column "
         "of numbers with --outcome");
  }
  if (outcome.IsNumeric() && !isFrozen && outcome.numbers.minCoeff() == outcome.numbers.maxCoeff())
  {
    Fail("every scan has the same ", column, ", so there is nothing to predict");
  }
}

/** Drops from each fold's training the copies of what it holds out, and those whose labels conflict. */
void
KeepCopiesOutOfTraining(Splits & splits, const Grouping & copies, Notes & notes)
{
  const Rows            conflicts = FindConflicts(splits.cohort, copies, splits.outcome.GroupEqualRows(), notes);
  std::set<std::string> crossing;
  for (Fold & fold : splits.folds)
  {
    const Rows                  heldOut = Select(copies.ofRow, fold.heldOut);
    const std::set<std::size_t> tested(heldOut.begin(), heldOut.end());
    Rows                        kept;
    for (const std::size_t row : fold.training)
    {
      if (tested.contains(copies.ofRow[row]))
      {
        crossing.insert(splits.cohort[row].Where());
      }
      else if (!std::ranges::binary_search(conflicts, row))
      {
        kept.push_back(row);
      }
    }
    fold.training = std::move(kept);
  }
  if (!crossing.empty())
  {
    notes.push_back(Text("These scans are copies of held-out ones, so they are left out of training: ",
                         ListNames({ crossing.begin(), crossing.end() }),
                         '.'));
  }
}
} // namespace

Splits
MakeSplits(const Cohort &            cohort,
           const Cohort &            test,
           bool                      isFrozen,
           const EvaluationOptions & options,
           const ReadOptions &       read,
           Notes &                   notes,
           const Execution &         execution)
{
  if ((isFrozen ? 1 : 0) + (test.empty() ? 0 : 1) + (options.groupBy.empty() ? 0 : 1) > 1)
  {
    Fail("choose only one of a test cohort, a column to group by, and a frozen model");
  }
  Splits splits;
  splits.cohort = test.empty() ? Cohort() : KeepScansWithOutcome(cohort, options.fit, notes);
  const std::size_t firstTested = splits.cohort.size();
  const Cohort tested = KeepScansWithOutcome(KeepRealScans(test.empty() ? cohort : test, notes), options.fit, notes);
  splits.cohort.insert(splits.cohort.end(), tested.begin(), tested.end());
  std::set<std::string> units;
  for (const ImageHeader & header : CheckCohort(splits.cohort, read, options.fit.outcome.empty()))
  {
    units.insert(header.unit);
  }
  units.erase("");
  splits.hasMixedUnits = units.size() > 1;
  splits.outcome = FindOutcome(splits.cohort, options.fit, notes);
  const FoldSource source(splits.cohort, splits.outcome, options.fit.seed, notes);
  RequireSomethingToPredict(splits.outcome, options.fit.outcome, isFrozen);
  const std::string site = options.groupBy.empty() ? options.siteColumn : options.groupBy;
  const bool        hasSites =
    site != EvaluationOptions().siteColumn || !options.groupBy.empty() || HasColumn(splits.cohort, site);
  splits.sites = hasSites ? ReadColumn(splits.cohort, site) : std::vector<std::string>(splits.cohort.size());
  const Grouping   copies = FindCopies(splits.cohort, read, execution);
  Notes            known;
  const FoldSource joined(splits.cohort, splits.outcome, options.fit.seed, known, copies);
  splits.subjects = joined.GetSubjects();

  if (isFrozen || !test.empty())
  {
    splits.folds = { source.HoldOutFrom(firstTested) };
    splits.design = isFrozen ? "A frozen model was scored on every scan"
                             : Text("A model of ", firstTested, " scans was scored on a separate cohort");
  }
  else if (!options.groupBy.empty())
  {
    SplitBySite(splits, source, options.groupBy, notes);
  }
  else
  {
    if (splits.subjects.count < source.GetSubjects().count)
    {
      notes.push_back(Text("These scans are copies under other names, so each shares a fold with its original: ",
                           NameLaterCopies(splits.cohort, copies),
                           '.'));
    }
    splits.isStratified = true;
    splits.folds = joined.Stratify(options.folds);
    splits.design = Text("Stratified cross-validation in ", splits.folds.size(), " folds, with each subject in one");
  }
  if (!isFrozen)
  {
    KeepCopiesOutOfTraining(splits, copies, notes);
  }
  return splits;
}
} // namespace itk::lot
