#include "report/Pages.h"

#include "base/Error.h"
#include "report/Chart.h"
#include "report/EvaluationWording.h"
#include "report/NumberEvaluationPage.h"
#include "report/Svg.h"

#include <algorithm>
#include <iomanip>

namespace itk::lot
{
namespace
{
TextTable
TabulateMetrics(const Evaluation & evaluation)
{
  TextTable table{ { "" }, { "Accuracy, %" }, { "Balanced accuracy, %" }, { "AUC" }, { "Calibration error" } };
  if (evaluation.positive.empty())
  {
    for (const std::string & label : evaluation.labels)
    {
      table.push_back({ "Sensitivity to " + label + ", %" });
    }
  }
  else
  {
    table.insert(table.end(), { { "Sensitivity to " + evaluation.positive + ", %" }, { "Specificity, %" } });
  }
  for (const Performance & performance : evaluation.performances)
  {
    auto                     metrics = performance.metrics;
    std::vector<std::string> cells{ performance.name,
                                    Interval(metrics["accuracy"]),
                                    Interval(metrics["balanced_accuracy"]),
                                    Interval(metrics["auc"], 1, 3),
                                    Text(std::fixed, std::setprecision(3), performance.calibrationError) };
    for (const Estimate & estimate : evaluation.positive.empty()
                                       ? performance.sensitivities
                                       : std::vector{ metrics["sensitivity"], metrics["specificity"] })
    {
      cells.push_back(Interval(estimate));
    }
    for (std::size_t row = 0; row < table.size(); ++row)
    {
      table[row].push_back(cells.at(row));
    }
  }
  return table;
}

/** A row for each name, with a count for each label. */
TextTable
TabulateCounts(const std::string &                               corner,
               const std::vector<std::string> &                  labels,
               const std::vector<std::pair<std::string, Rows>> & counts)
{
  TextTable table{ { corner } };
  table[0].insert(table[0].end(), labels.begin(), labels.end());
  for (const auto & [name, row] : counts)
  {
    table.push_back({ name });
    std::ranges::transform(row, std::back_inserter(table.back()), [](std::size_t count) { return Text(count); });
  }
  return table;
}

TextTable
TabulateConfusion(const Evaluation & evaluation)
{
  std::vector<std::pair<std::string, Rows>> counts;
  for (std::size_t label = 0; label < evaluation.labels.size(); ++label)
  {
    counts.emplace_back("truly " + evaluation.labels[label], evaluation.confusion[label]);
  }
  return TabulateCounts("Predicted:", evaluation.labels, counts);
}

TextTable
TabulateSites(const Evaluation & evaluation)
{
  std::vector<std::pair<std::string, Rows>> counts;
  for (const SiteResult & site : evaluation.sites)
  {
    counts.emplace_back(site.name, site.counts);
  }
  TextTable table = TabulateCounts("Site", evaluation.labels, counts);
  for (std::size_t row = 0; row < table.size(); ++row)
  {
    table[row].push_back(row == 0 ? "Accuracy" : Percent(evaluation.sites[row - 1].accuracy));
  }
  return table;
}

Section
ListDoubtful(const Evaluation & evaluation)
{
  constexpr std::size_t most = 30;
  TextTable             table{ { "Scan", "Label", "Predicted", "Posterior", "Flag" } };
  for (std::size_t row = 0; row < evaluation.predictions.size() && table.size() <= most; ++row)
  {
    if (const Prediction & each = evaluation.predictions[row]; each.truth != each.predicted || !each.flags.empty())
    {
      table.push_back({ each.name,
                        evaluation.labels[each.truth],
                        evaluation.labels[each.predicted],
                        Rounded(evaluation.performances[0].posteriors[row][each.predicted]),
                        ListNames(each.flags) });
    }
  }
  return { "Wrong or flagged",
           { table.size() == 1 ? "No held-out scan was misclassified or flagged."
                               : Text("At most ", most, " are listed. predictions.csv has every scan.") },
           std::vector(table.size() > 1 ? 1 : 0, table) };
}
} // namespace

std::vector<std::string>
Summarise(const Evaluation & evaluation)
{
  if (!evaluation.outcome.empty())
  {
    return SummariseNumbers(evaluation);
  }
  const Performance &      model = evaluation.performances[0];
  std::vector<std::string> lines{ Text(evaluation.design,
                                       ". On ",
                                       evaluation.predictions.size(),
                                       " held-out scans, accuracy is ",
                                       Interval(model.metrics.at("accuracy")),
                                       " and balanced accuracy ",
                                       Interval(model.metrics.at("balanced_accuracy")),
                                       " percent, with 95% intervals.") };
  if (evaluation.positive.empty())
  {
    std::vector<std::string> each(evaluation.labels.size());
    for (std::size_t label = 0; label < each.size(); ++label)
    {
      each[label] = Text(Interval(model.sensitivities[label]), " for ", evaluation.labels[label]);
    }
    lines.push_back(Text(
      "No label is plainly the positive one; --positive names it. Sensitivity, in percent, is ", ListNames(each), '.'));
  }
  for (std::size_t index = 1; index < evaluation.performances.size(); ++index)
  {
    lines.push_back(CompareWithModel(evaluation.performances[index], "balanced accuracy", "higher", 100, 1) +
                    " points.");
  }
  return lines;
}

Report
ReportEvaluation(const Evaluation & evaluation)
{
  if (!evaluation.outcome.empty())
  {
    return ReportNumbers(evaluation);
  }
  Rows truth;
  std::ranges::transform(
    evaluation.predictions, std::back_inserter(truth), [](const Prediction & each) { return each.truth; });
  std::vector<std::pair<std::string, MatrixXd>> posteriors;
  for (const Performance & performance : evaluation.performances)
  {
    posteriors.emplace_back(
      performance.name,
      MatrixXd::NullaryExpr(Count(truth), Count(evaluation.labels), [&](EigenIndex row, EigenIndex label) {
        return performance.posteriors[row][label];
      }));
  }
  // The curves of two labels mirror each other, so one of them leaves room for the baselines.
  const bool needsOneCurve = evaluation.positive.empty() && evaluation.labels.size() == 2;
  Section    accuracy{
    "Accuracy",
    { "Intervals come from resampling subjects. All methods had the same folds." },
    { TabulateMetrics(evaluation), TabulateConfusion(evaluation) },
    DrawCurves(posteriors, truth, evaluation.labels, needsOneCurve ? evaluation.labels[1] : evaluation.positive)
  };
  if (!evaluation.sites.empty())
  {
    accuracy.tables.push_back(TabulateSites(evaluation));
  }
  return { "Evaluation", { { "Summary", Summarise(evaluation) }, accuracy, ListDoubtful(evaluation) } };
}
} // namespace itk::lot
