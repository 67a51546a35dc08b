#include "statistics/Folds.h"

#include "statistics/Random.h"

#include <algorithm>
#include <set>

namespace itk::lot
{
std::vector<Fold>
HoldOutEach(const Grouping & groups)
{
  std::vector<Fold> folds;
  const Rows        all = AllRows(groups.ofRow.size());
  for (const Rows & heldOut : groups.Split())
  {
    if (!heldOut.empty())
    {
      folds.push_back({ {}, heldOut });
      std::set_difference(
        all.begin(), all.end(), heldOut.begin(), heldOut.end(), std::back_inserter(folds.back().training));
    }
  }
  return folds;
}

std::vector<Fold>
MakeFolds(const Grouping & classes, const Grouping & subjects, std::size_t folds, unsigned int seed)
{
  std::vector<Rows> bySubject = subjects.Split();
  Random(seed, 0).Shuffle(bySubject);
  std::stable_sort(bySubject.begin(), bySubject.end(), [](const Rows & first, const Rows & second) {
    return first.size() > second.size();
  });

  // Each subject, largest first, joins the fold that has least of its classes, and of those the smallest.
  Grouping          assignment{ Rows(classes.ofRow.size()), folds };
  std::vector<Rows> counts(folds, Rows(classes.count));
  Rows              sizes(folds);
  for (const Rows & rows : bySubject)
  {
    std::vector<std::pair<std::size_t, std::size_t>> loads(folds);
    for (std::size_t fold = 0; fold < folds; ++fold)
    {
      loads[fold].second = sizes[fold];
      for (const std::size_t row : rows)
      {
        loads[fold].first += counts[fold][classes.ofRow[row]];
      }
    }
    const std::size_t fold = std::min_element(loads.begin(), loads.end()) - loads.begin();
    for (const std::size_t row : rows)
    {
      assignment.ofRow[row] = fold;
      ++counts[fold][classes.ofRow[row]];
      ++sizes[fold];
    }
  }
  return HoldOutEach(assignment);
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
} // namespace itk::lot
