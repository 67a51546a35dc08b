#include "predict/Lesson.h"

#include <algorithm>
#include <set>

namespace itk::lot
{
namespace
{
/** Kernels take cubic time, so hypotheses are weighed on at most so many scans, and then fitted to at most so many. */
constexpr std::size_t MostJudged = 1500;
constexpr std::size_t MostLearnt = 3000;

VectorXd
WeighRows(const FoldSource & folds, const Rows & rows)
{
  return WeighSubjectsEqually(GroupByKey(Select(folds.GetSubjects().ofRow, rows)));
}

/** Whole real subjects, with each class in proportion, and with at least one scan of each class that has any. */
Rows
ChooseRealRows(const FoldSource & folds, std::size_t most)
{
  constexpr std::size_t keptParts = 10;
  const Rows            real = ListHeldOut(folds.Stratify(1));
  std::vector<Fold>     parts = folds.Stratify(real.size() * keptParts / most + 1);
  parts.resize(std::min(parts.size(), keptParts));
  Rows                        rows = ListHeldOut(parts);
  const Rows &                classOfRow = folds.GetOutcome().classes.ofRow;
  const Rows                  classes = Select(classOfRow, rows);
  const std::set<std::size_t> present(classes.begin(), classes.end());
  std::ranges::copy_if(
    real, std::back_inserter(rows), [&](std::size_t row) { return !present.contains(classOfRow[row]); });
  std::ranges::sort(rows);
  return rows;
}

/** Synthesized scans, evenly spaced through the cohort if there are too many. */
Rows
ChooseSyntheticRows(const FoldSource & folds, std::size_t most)
{
  const Rows all = AllRows(folds.GetSubjects().ofRow.size());
  const Rows real = ListHeldOut(folds.Stratify(1));
  Rows       synthetic;
  std::ranges::set_difference(all, real, std::back_inserter(synthetic));
  const Grouping & classes = folds.GetOutcome().classes;
  Rows             kept;
  for (const Rows & places : SplitByGroup(Select(classes.ofRow, synthetic), classes.count))
  {
    const std::size_t count =
      std::min(places.size(), places.size() * most / std::max<std::size_t>(1, synthetic.size()) + 1);
    for (std::size_t index = 0; index < count; ++index)
    {
      kept.push_back(synthetic[places[index * places.size() / count]]);
    }
  }
  return kept;
}
} // namespace

Lesson::Lesson(const FoldSource & folds, const MatrixXd & allTargets, Rows chosen, VectorXd rowWeights)
  : rows(std::move(chosen))
  , weights(std::move(rowWeights))
  , targets(SelectRows(allTargets, rows))
  , regression(targets,
               SelectRows(folds.GetOutcome().covariates, rows),
               GroupByKey(Select(folds.GetSubjects().ofRow, rows)),
               weights)
{}

double
EstimateMemberBytes(std::size_t scans)
{
  constexpr double kernels = 5;
  return kernels * sizeof(double) * std::pow(static_cast<double>(std::min(scans, MostLearnt)), 2);
}

Lesson
ChooseRowsToJudge(const FoldSource & folds, const MatrixXd & targets)
{
  Rows       rows = ChooseRealRows(folds, MostJudged);
  const Rows classes = Select(folds.GetOutcome().classes.ofRow, rows);
  if (std::set(classes.begin(), classes.end()).size() < folds.GetOutcome().classes.count || rows.size() < 2)
  {
    const Rows synthetic = ChooseSyntheticRows(folds, MostJudged - std::min(rows.size(), MostJudged / 2));
    rows.insert(rows.end(), synthetic.begin(), synthetic.end());
  }
  return { folds, targets, rows, WeighRows(folds, rows) };
}

Lesson
ChooseRowsToLearn(const FoldSource & folds, const MatrixXd & targets, const Lesson & judged)
{
  Rows           rows = ChooseRealRows(folds, MostLearnt);
  const VectorXd real = WeighRows(folds, rows);
  const Rows   synthetic = ChooseSyntheticRows(folds, MostLearnt - std::min(rows.size(), MostLearnt - MostJudged / 2));
  const double subjects = std::max(real.sum(), judged.weights.sum());
  rows.insert(rows.end(), synthetic.begin(), synthetic.end());
  VectorXd weights = VectorXd::Constant(
    Count(rows), std::min(1.0, subjects / static_cast<double>(std::max<std::size_t>(1, synthetic.size()))));
  weights.head(real.size()) = real;
  return { folds, targets, rows, weights * (subjects / weights.sum()) };
}
} // namespace itk::lot
