#include "study/Tally.h"

#include "statistics/Metrics.h"
#include "statistics/NumberMetrics.h"
#include "study/Baselines.h"
#include "study/Evaluation.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** The rows that were tested, and how to resample them. */
struct TestedRows
{
  TestedRows(const Splits & splits, unsigned int resamplingSeed)
    : rows(ListHeldOut(splits.folds))
    , subjects(GroupByKey(Select(splits.subjects.ofRow, rows)))
    , seed(resamplingSeed)
    , isCrossValidated(splits.folds.size() > 1)
  {}

  Rows         rows;
  Grouping     subjects;
  unsigned int seed;
  bool         isCrossValidated;
};

void
TallyClasses(Evaluation &                       evaluation,
             const Cohort &                     cohort,
             const std::vector<MethodResults> & methods,
             const TestedRows &                 tested)
{
  const std::vector<std::string> & labels = evaluation.labels;
  evaluation.confusion.assign(labels.size(), Rows(labels.size()));
  Rows truth;
  for (const std::size_t row : tested.rows)
  {
    Prediction & prediction = evaluation.predictions[truth.size()];
    prediction.truth = FindLabel(labels, cohort[row].label);
    prediction.predicted = FindLabel(labels, methods[0].ofRow[row].label);
    ++evaluation.confusion[prediction.truth][prediction.predicted];
    truth.push_back(prediction.truth);
  }
  std::vector<MatrixXd> posteriors(methods.size());
  std::ranges::transform(methods, posteriors.begin(), [&](const MethodResults & method) -> MatrixXd {
    return MatrixXd::NullaryExpr(Count(truth), Count(labels), [&](EigenIndex place, EigenIndex label) {
      return method.ofRow[tested.rows[place]].posteriors[label];
    });
  });
  const auto positive =
    evaluation.positive.empty() ? std::nullopt : std::optional(FindLabel(labels, evaluation.positive));
  evaluation.performances =
    MeasurePerformance(posteriors, truth, tested.subjects, positive, tested.seed, tested.isCrossValidated);
}

void
TallyNumbers(Evaluation &                       evaluation,
             const VectorXd &                   numbers,
             const std::vector<MethodResults> & methods,
             const TestedRows &                 tested)
{
  const VectorXd                     truth = SelectRows(numbers, tested.rows);
  std::vector<std::vector<Estimate>> predicted(methods.size());
  for (EigenIndex place = 0; place < truth.size(); ++place)
  {
    evaluation.predictions[place].trueNumber = truth(place);
    for (std::size_t method = 0; method < methods.size(); ++method)
    {
      predicted[method].push_back(methods[method].ofRow[tested.rows[place]].number);
    }
  }
  evaluation.performances = MeasureNumbers(predicted, truth, tested.subjects, tested.seed, tested.isCrossValidated);
  // The mean differs only between folds, so its correlation would describe nothing but the split.
  if (methods.back().name == TrainingMean)
  {
    evaluation.performances.back().metrics["correlation"] = { NAN, NAN, NAN };
  }
}

std::vector<SiteResult>
SummariseSites(const Evaluation & evaluation, const std::vector<std::string> & names)
{
  Notes                   known;
  const Classes           groups = GroupByText(names, known);
  std::vector<SiteResult> sites;
  for (const Rows & rows : groups.labels.back().empty() ? std::vector<Rows>() : groups.Split())
  {
    SiteResult site{ groups.labels[sites.size()], Rows(std::max<std::size_t>(1, evaluation.labels.size())) };
    for (const std::size_t row : rows)
    {
      const Prediction & each = evaluation.predictions[row];
      ++site.counts[each.truth];
      if (evaluation.outcome.empty())
      {
        site.accuracy += each.truth == each.predicted ? 1 : 0;
        continue;
      }
      const double error = evaluation.performances[0].numbers[row].value - each.trueNumber;
      site.meanError += error;
      site.meanAbsoluteError += std::abs(error);
    }
    for (double * sum : { &site.accuracy, &site.meanError, &site.meanAbsoluteError })
    {
      *sum /= static_cast<double>(rows.size());
    }
    sites.push_back(site);
  }
  return sites;
}
} // namespace

void
Tally(Evaluation & evaluation, const Splits & splits, const std::vector<MethodResults> & methods, unsigned int seed)
{
  const TestedRows tested(splits, seed);
  Rows             foldOfRow(splits.cohort.size());
  for (std::size_t fold = 0; fold < splits.folds.size(); ++fold)
  {
    for (const std::size_t row : splits.folds[fold].heldOut)
    {
      foldOfRow[row] = fold + 1;
    }
  }
  for (const std::size_t row : tested.rows)
  {
    const Scan &           scan = splits.cohort[row];
    const Classification & result = methods[0].ofRow[row];
    evaluation.predictions.push_back(
      { scan.name, scan.subject, splits.sites[row], foldOfRow[row], 0, 0, result.typicality, result.flags });
  }
  if (splits.outcome.IsNumeric())
  {
    TallyNumbers(evaluation, splits.outcome.numbers, methods, tested);
  }
  else
  {
    TallyClasses(evaluation, splits.cohort, methods, tested);
  }
  for (std::size_t method = 0; method < methods.size(); ++method)
  {
    evaluation.performances[method].name = methods[method].name;
  }
  evaluation.sites = SummariseSites(evaluation, Select(splits.sites, tested.rows));
}
} // namespace itk::lot
