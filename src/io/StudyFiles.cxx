#include "io/StudyFiles.h"

#include "base/Text.h"
#include "io/JsonSummaries.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"
#include "statistics/Gram.h"

namespace itk::lot
{
void
WriteEvaluationFiles(const Evaluation & evaluation, const Path & folder)
{
  std::vector<std::string> headers{ "path", "predicted" };
  std::transform(evaluation.labels.begin(),
                 evaluation.labels.end(),
                 std::back_inserter(headers),
                 [](const std::string & label) { return "p_" + label; });
  headers.insert(headers.end(), { "label", "subject", "site", "fold", "typicality", "flag" });
  for (std::size_t index = 1; index < evaluation.performances.size(); ++index)
  {
    headers.push_back("predicted by " + evaluation.performances[index].name);
  }
  CsvWriter table(headers);
  for (std::size_t row = 0; row < evaluation.predictions.size(); ++row)
  {
    const Prediction & each = evaluation.predictions[row];
    table.Add(each.name)
      .Add(evaluation.labels[each.predicted])
      .Add(evaluation.performances[0].posteriors[row])
      .Add(evaluation.labels[each.truth]);
    table.Add(each.subject)
      .Add(each.site)
      .Add(static_cast<double>(each.fold))
      .Add(each.typicality)
      .Add(ListNames(each.flags));
    for (std::size_t index = 1; index < evaluation.performances.size(); ++index)
    {
      table.Add(evaluation.labels[ArgMax(ToEigen(evaluation.performances[index].posteriors[row]))]);
    }
    table.EndRow();
  }
  WriteText(folder / "predictions.csv", table.GetText());
  WriteText(folder / "metrics.json", ToJsonText(evaluation));
}

void
WriteComparisonFiles(const Comparison & comparison, const Path & folder)
{
  const std::string ending = DefaultEnding(comparison.mean.grid);
  WriteImage(comparison.mean, folder / ("mean" + ending));
  WriteImage(comparison.change, folder / ("change" + ending));
  WriteImage(comparison.t, folder / ("t" + ending));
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

  CsvWriter scores({ "path", "subject", "variable", "score" });
  for (const ScanScore & scan : comparison.scores)
  {
    scores.Add(scan.name).Add(scan.subject);
    (comparison.groups.empty() ? scores.Add(scan.variable)
                               : scores.Add(comparison.groups[static_cast<std::size_t>(scan.variable)]))
      .Add(scan.score)
      .EndRow();
  }
  WriteText(folder / "scores.csv", scores.GetText());
  WriteText(folder / "comparison.json", ToJsonText(comparison));
  if (!comparison.regions.empty())
  {
    CsvWriter regions({ "region", "voxels", "level", "change", "percent_change", "p_fwe", "unit" });
    for (const RegionChange & region : comparison.regions)
    {
      regions.Add(region.label, std::numeric_limits<double>::digits10)
        .Add(std::vector{ static_cast<double>(region.voxels),
                          region.level,
                          region.change,
                          100 * region.change / region.level,
                          region.p })
        .Add(comparison.unit)
        .EndRow();
    }
    WriteText(folder / "regions.csv", regions.GetText());
  }
}
} // namespace itk::lot
