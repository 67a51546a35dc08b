#include "report/NumberEvaluationPage.h"

#include "base/Text.h"
#include "base/Wording.h"
#include "report/Chart.h"
#include "report/EvaluationWording.h"
#include "report/Svg.h"

namespace itk::lot
{
namespace
{
constexpr int CorrelationDecimals = 3;

/** Enough to give the model's error three significant digits. */
int
CountDecimals(const Evaluation & evaluation)
{
  constexpr double most = 12;
  const double     error = evaluation.performances[0].metrics.at("mean_absolute_error").value;
  return static_cast<int>(std::clamp(2 - std::floor(std::log10(error)), 0.0, most));
}

std::string
CompareCorrelations(double model, double baseline)
{
  if (std::isnan(model) || std::isnan(baseline))
  {
    return {};
  }
  return Text(" In correlation, the ",
              model > baseline ? "model" : "baseline",
              " is higher, with ",
              WithDecimals(std::max(model, baseline), CorrelationDecimals),
              " against ",
              WithDecimals(std::min(model, baseline), CorrelationDecimals),
              '.');
}

TextTable
TabulateErrors(const Evaluation & evaluation)
{
  const int decimals = CountDecimals(evaluation);
  TextTable table{
    { "", "Correlation", "Mean absolute error", "Root mean squared error", "Coverage, %", "Mean width" }
  };
  for (const Performance & each : evaluation.performances)
  {
    table.push_back({ each.name,
                      Interval(each.metrics.at("correlation"), 1, CorrelationDecimals),
                      Interval(each.metrics.at("mean_absolute_error"), 1, decimals),
                      Interval(each.metrics.at("root_mean_squared_error"), 1, decimals),
                      Interval(each.metrics.at("coverage")),
                      Interval(each.metrics.at("mean_width"), 1, decimals) });
  }
  return table;
}

TextTable
TabulateSiteErrors(const Evaluation & evaluation)
{
  const int decimals = CountDecimals(evaluation);
  TextTable table{ { "Site", "Scans", "Mean absolute error", "Mean of predicted less true" } };
  for (const SiteResult & site : evaluation.sites)
  {
    table.push_back({ site.name,
                      Text(site.counts[0]),
                      WithDecimals(site.meanAbsoluteError, decimals),
                      WithDecimals(site.meanError, decimals) });
  }
  return table;
}

bool
IsMissed(const Evaluation & evaluation, std::size_t row)
{
  const Estimate & number = evaluation.performances[0].numbers[row];
  return evaluation.predictions[row].trueNumber < number.low || evaluation.predictions[row].trueNumber > number.high;
}

Figure
DrawPredictions(const Evaluation & evaluation)
{
  Chart chart{ "true " + evaluation.outcome,
               "predicted " + evaluation.outcome,
               { { "inside its interval", {} }, { "outside", {} } } };
  chart.hasEqualAxes = true;
  for (std::size_t row = 0; row < evaluation.predictions.size(); ++row)
  {
    Curve & curve = chart.series[IsMissed(evaluation, row) ? 1 : 0].curve;
    curve.x.push_back(evaluation.predictions[row].trueNumber);
    curve.y.push_back(evaluation.performances[0].numbers[row].value);
  }
  for (Chart::Series & series : chart.series)
  {
    series.name = WithSize(series.name, series.curve.x.size());
  }
  return DrawChart("predictions", "Each held-out scan. On the diagonal, the model is right.", chart);
}

Section
ListMissed(const Evaluation & evaluation)
{
  constexpr std::size_t most = 30;
  const int             decimals = CountDecimals(evaluation);
  TextTable             table{ { "Scan", "True", "Predicted", "Flag" } };
  for (std::size_t row = 0; row < evaluation.predictions.size() && table.size() <= most; ++row)
  {
    if (const Prediction & each = evaluation.predictions[row]; IsMissed(evaluation, row) || !each.flags.empty())
    {
      table.push_back({ each.name,
                        WithDecimals(each.trueNumber, decimals),
                        Interval(evaluation.performances[0].numbers[row], 1, decimals),
                        ListNames(each.flags) });
    }
  }
  Section section{ "Outside their intervals, or flagged", { "No held-out scan was." } };
  if (table.size() > 1)
  {
    section.paragraphs = { Text(
      "One scan in twenty is expected outside. At most ", most, " are listed, and predictions.csv has every scan.") };
    section.tables = { table };
  }
  return section;
}
} // namespace

std::vector<std::string>
SummariseNumbers(const Evaluation & evaluation)
{
  const auto &             model = evaluation.performances[0].metrics;
  const int                decimals = CountDecimals(evaluation);
  std::vector<std::string> lines{ Text(evaluation.design,
                                       ". On ",
                                       evaluation.predictions.size(),
                                       " held-out scans, the predicted and the true ",
                                       evaluation.outcome,
                                       " have a correlation of ",
                                       Interval(model.at("correlation"), 1, CorrelationDecimals),
                                       ", and the mean absolute error is ",
                                       Interval(model.at("mean_absolute_error"), 1, decimals),
                                       ", with 95% intervals."),
                                  Text("The predictions' own 95% intervals hold the truth for ",
                                       Interval(model.at("coverage")),
                                       " percent of scans, and their mean width is ",
                                       Interval(model.at("mean_width"), 1, decimals),
                                       '.') };
  for (std::size_t index = 1; index < evaluation.performances.size(); ++index)
  {
    const Performance & baseline = evaluation.performances[index];
    lines.push_back(Text(CompareWithModel(baseline, "mean absolute error", "lower", 1, decimals),
                         '.',
                         CompareCorrelations(model.at("correlation").value, baseline.metrics.at("correlation").value)));
  }
  return lines;
}

Report
ReportNumbers(const Evaluation & evaluation)
{
  Section accuracy{ "Accuracy",
                    { Text("Errors and widths are in the units of ",
                           evaluation.outcome,
                           ". Intervals come from resampling subjects. All methods had the same folds.") },
                    { TabulateErrors(evaluation) },
                    { DrawPredictions(evaluation) } };
  if (!evaluation.sites.empty())
  {
    accuracy.tables.push_back(TabulateSiteErrors(evaluation));
  }
  return { "Evaluation", { { "Summary", SummariseNumbers(evaluation) }, accuracy, ListMissed(evaluation) } };
}
} // namespace itk::lot
