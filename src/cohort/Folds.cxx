#include "cohort/Folds.h"

#include "base/Error.h"
#include "cohort/Columns.h"
#include "cohort/Copies.h"
#include "statistics/Random.h"

#include <algorithm>
#include <set>

namespace itk::lot
{
namespace
{
Grouping
Restrict(const Grouping & groups, const Rows & rows)
{
  return { Select(groups.ofRow, rows), groups.count };
}

/** The classes of these rows, or else quantiles of their numbers that each hold a row for every fold. */
Grouping
FindStrata(const Outcome & outcome, const Rows & rows, std::size_t folds)
{
  if (!outcome.IsNumeric())
  {
    return Restrict(outcome.classes, rows);
  }
  const std::vector<double> numbers = Select(ToStd(outcome.numbers), rows);
  Rows                      order = AllRows(rows.size());
  std::ranges::stable_sort(order,
                           [&](std::size_t first, std::size_t second) { return numbers[first] < numbers[second]; });
  Grouping strata{ Rows(rows.size()), rows.size() / folds + 1 };
  for (std::size_t rank = 0; rank < order.size(); ++rank)
  {
    strata.ofRow[order[rank]] = rank / folds;
  }
  return strata;
}

std::vector<Fold>
MakeFoldsOfGroups(const Grouping & groups)
{
  std::vector<Fold> folds;
  const Rows        all = AllRows(groups.ofRow.size());
  for (const Rows & heldOut : groups.Split())
  {
    if (!heldOut.empty())
    {
      folds.push_back({ {}, heldOut });
      std::ranges::set_difference(all, heldOut, std::back_inserter(folds.back().training));
    }
  }
  return folds;
}

std::size_t
CountFewestSubjects(const Grouping & classes, const Grouping & subjects)
{
  std::size_t fewest = subjects.count;
  for (const Rows & rows : classes.Split())
  {
    const Rows ofRows = Select(subjects.ofRow, rows);
    fewest = std::min(fewest, std::set(ofRows.begin(), ofRows.end()).size());
  }
  return fewest;
}
} // namespace

FoldSource::FoldSource(const Cohort &   cohort,
                       Outcome          outcome,
                       unsigned int     seed,
                       Notes &          notes,
                       const Grouping & copies)
  : m_Outcome(std::move(outcome))
  , m_Subjects(JoinCopies(FindSubjects(cohort, notes), copies))
  , m_Seed(seed)
{
  m_Outcome.covariates.conservativeResize(Count(cohort), Eigen::NoChange);
  for (const Scan & scan : cohort)
  {
    if (!IsSynthetic(scan))
    {
      m_RealRows.push_back(m_SubjectNames.size());
    }
    m_SubjectNames.push_back(scan.subject.empty() ? scan.name : scan.subject);
  }
}

std::vector<Fold>
FoldSource::Stratify(std::size_t count) const
{
  const Grouping    strata = FindStrata(m_Outcome, m_RealRows, count);
  std::vector<Rows> bySubject = Restrict(m_Subjects, m_RealRows).Split();
  Random(m_Seed, 0).Shuffle(bySubject);
  std::ranges::stable_sort(bySubject,
                           [](const Rows & first, const Rows & second) { return first.size() > second.size(); });

  // Each subject, largest first, joins the fold that has least of its strata, and of those the smallest.
  Grouping          assignment{ Rows(strata.ofRow.size()), count };
  std::vector<Rows> counts(count, Rows(strata.count));
  Rows              sizes(count);
  for (const Rows & rows : bySubject)
  {
    std::vector<std::pair<std::size_t, std::size_t>> loads(count);
    for (std::size_t fold = 0; fold < count; ++fold)
    {
      loads[fold].second = sizes[fold];
      for (const std::size_t row : rows)
      {
        loads[fold].first += counts[fold][strata.ofRow[row]];
      }
    }
    const std::size_t fold = std::ranges::min_element(loads) - loads.begin();
    for (const std::size_t row : rows)
    {
      assignment.ofRow[row] = fold;
      ++counts[fold][strata.ofRow[row]];
      ++sizes[fold];
    }
  }
  std::vector<Fold> folds = MakeFoldsOfGroups(assignment);
  for (Fold & fold : folds)
  {
    fold = { Select(m_RealRows, fold.training), Select(m_RealRows, fold.heldOut) };
  }
  return folds;
}

std::vector<Fold>
FoldSource::MakeInnerFolds() const
{
  constexpr std::size_t   fewestSubjects = 4;
  const Grouping &        classes = m_Outcome.classes;
  const std::vector<Fold> folds = Stratify(InnerFolds);
  const auto              trainsOnEveryClass = [&](const Fold & fold) {
    const Rows present = Select(classes.ofRow, fold.training);
    return std::set(present.begin(), present.end()).size() == classes.count;
  };
  const bool isUsable =
    CountFewestSubjects(Restrict(classes, m_RealRows), Restrict(m_Subjects, m_RealRows)) >= fewestSubjects &&
    std::ranges::all_of(folds, trainsOnEveryClass);
  return isUsable ? folds : std::vector<Fold>();
}

std::vector<Fold>
FoldSource::HoldOutEach(const Grouping & groups, const std::string & sides) const
{
  std::vector<Fold> folds = MakeFoldsOfGroups(groups);
  for (const Fold & fold : folds)
  {
    RequireSeparateSubjects(fold, sides);
  }
  return folds;
}

Fold
FoldSource::HoldOutFrom(std::size_t firstRow) const
{
  const Rows all = AllRows(m_SubjectNames.size());
  const auto middle = all.begin() + static_cast<EigenIndex>(firstRow);
  Fold       fold{ { all.begin(), middle }, { middle, all.end() } };
  RequireSeparateSubjects(fold, "both the training and the test cohort");
  return fold;
}

void
FoldSource::RequireSeparateSubjects(const Fold & fold, const std::string & sides) const
{
  const Rows                  training = Select(m_Subjects.ofRow, fold.training);
  const std::set<std::size_t> trained(training.begin(), training.end());
  std::vector<std::string>    shared;
  for (const std::size_t row : fold.heldOut)
  {
    if (trained.contains(m_Subjects.ofRow[row]))
    {
      shared.push_back(m_SubjectNames[row]);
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

Rows
ListHeldOut(const std::vector<Fold> & folds)
{
  Rows rows;
  for (const Fold & fold : folds)
  {
    rows.insert(rows.end(), fold.heldOut.begin(), fold.heldOut.end());
  }
  std::ranges::sort(rows);
  return rows;
}

Cohort
KeepRealScans(const Cohort & cohort, Notes & notes)
{
  Cohort real;
  std::ranges::copy_if(cohort, std::back_inserter(real), std::not_fn(IsSynthetic));
  if (real.empty())
  {
    Fail("there are no real scans to test on, and synthesized ones are never tested");
  }
  if (real.size() < cohort.size())
  {
    notes.push_back(Text(cohort.size() - real.size(),
                         " synthesized scans are left out. They are never tested on, and are trained on only with "
                         "--test, since they may stem from a held-out scan."));
  }
  return real;
}
} // namespace itk::lot
