#include "io/StudyFiles.h"

#include "base/Text.h"
#include "io/JsonSummaries.h"
#include "io/images/ImageFile.h"
#include "io/tables/ClusterTable.h"
#include "statistics/Gram.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
std::vector<std::string>
ListPredictionHeaders(const Evaluation & evaluation)
{
  std::vector<std::string> headers{ "path", "truth", "predicted", "low", "high" };
  if (evaluation.outcome.empty())
  {
    headers = { "path", "predicted" };
    std::ranges::transform(
      evaluation.labels, std::back_inserter(headers), [](const std::string & label) { return "p_" + label; });
    headers.emplace_back("label");
  }
  headers.insert(headers.end(), { "subject", "site", "fold", "typicality", "flag" });
  for (std::size_t index = 1; index < evaluation.performances.size(); ++index)
  {
    headers.push_back("predicted by " + evaluation.performances[index].name);
  }
  return headers;
}

void
AddPrediction(CsvWriter & table, const Evaluation & evaluation, std::size_t row)
{
  const Prediction &  each = evaluation.predictions[row];
  const Performance & model = evaluation.performances[0];
  table.Add(each.name);
  if (evaluation.outcome.empty())
  {
    table.Add(evaluation.labels[each.predicted]).Add(model.posteriors[row]).Add(evaluation.labels[each.truth]);
  }
  else
  {
    table.Add(each.trueNumber).Add(model.numbers[row].value).Add(model.numbers[row].low).Add(model.numbers[row].high);
  }
  table.Add(each.subject)
    .Add(each.site)
    .Add(static_cast<double>(each.fold))
    .Add(each.typicality)
    .Add(ListNames(each.flags));
  for (std::size_t index = 1; index < evaluation.performances.size(); ++index)
  {
    const Performance & baseline = evaluation.performances[index];
    if (evaluation.outcome.empty())
    {
      table.Add(evaluation.labels[ArgMax(ToEigen(baseline.posteriors[row]))]);
    }
    else
    {
      table.Add(baseline.numbers[row].value);
    }
  }
  table.EndRow();
}
} // namespace

std::string
TabulatePredictions(const Evaluation & evaluation)
{
  CsvWriter table(ListPredictionHeaders(evaluation));
  for (std::size_t row = 0; row < evaluation.predictions.size(); ++row)
  {
    AddPrediction(table, evaluation, row);
  }
  return table.GetText();
}

std::string
TabulateMetrics(const Evaluation & evaluation)
{
  CsvWriter table({ "method", "metric", "value", "low", "high" });
  for (const Performance & performance : evaluation.performances)
  {
    for (const auto & [name, estimate] : performance.metrics)
    {
      table.Add(performance.name).Add(name).Add(std::vector{ estimate.value, estimate.low, estimate.high }).EndRow();
    }
  }
  return table.GetText();
}

void
WriteEvaluationFiles(const Evaluation & evaluation, const Path & folder)
{
  WriteText(folder / "predictions.csv", TabulatePredictions(evaluation));
  WriteText(folder / "metrics.json", ToJsonText(evaluation));
}

std::string
TabulateScores(const Comparison & comparison)
{
  CsvWriter scores({ "path", "subject", "variable", "score" });
  for (const ScanScore & scan : comparison.scores)
  {
    scores.Add(scan.name).Add(scan.subject);
    (comparison.groups.empty() ? scores.Add(scan.variable)
                               : scores.Add(comparison.groups[static_cast<std::size_t>(scan.variable)]))
      .Add(scan.score)
      .EndRow();
  }
  return scores.GetText();
}

std::string
TabulateRegionChanges(const Comparison & comparison)
{
  CsvWriter regions({ "region", "voxels", "level", "change", "percent_change", "p_fwe", "unit", "name", "contrast" });
  for (const RegionChange & region : comparison.regions)
  {
    regions.Add(region.label, std::numeric_limits<double>::digits10)
      .Add(std::vector{
        static_cast<double>(region.voxels), region.level, region.change, 100 * region.change / region.level, region.p })
      .Add(comparison.unit)
      .Add(region.name)
      .Add(region.contrast)
      .EndRow();
  }
  return regions.GetText();
}

void
WriteComparisonFiles(const Comparison & comparison, const Path & folder)
{
  const std::string ending = DefaultEnding(comparison.mean.grid);
  WriteImage(comparison.mean, folder / ("mean" + ending));
  WriteImage(comparison.change, folder / ("change" + ending));
  WriteImage(comparison.percentChange, folder / ("percent_change" + ending));
  WriteImage(comparison.t, folder / ((comparison.groups.size() > 2 ? "f" : "t") + ending));
  WriteImage(comparison.voxelP, folder / ("p_fwe_voxelwise" + ending));
  WriteImage(comparison.p, folder / ("p_fwe" + ending));
  WriteField(comparison.direction, folder / "direction.nrrd");
  if (!comparison.directionGrowth.values.empty())
  {
    WriteImage(comparison.directionGrowth, folder / ("direction-growth" + ending));
  }
  const std::array names{ "minus-2sd", "minus-1sd", "0sd", "plus-1sd", "plus-2sd" };
  for (std::size_t index = 0; index < names.size(); ++index)
  {
    WriteImage(comparison.images.at(index), folder / Text("image-", names.at(index), ending));
  }

  WriteText(folder / "scores.csv", TabulateScores(comparison));
  WriteText(folder / "clusters.csv", TabulateClusters(comparison.clusters));
  WriteText(folder / "comparison.json", ToJsonText(comparison));
  if (!comparison.regions.empty())
  {
    WriteText(folder / "regions.csv", TabulateRegionChanges(comparison));
  }
}
} // namespace itk::lot
