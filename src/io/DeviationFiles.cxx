#include "io/DeviationFiles.h"

#include "base/Text.h"
#include "io/images/ImageFile.h"
#include "io/tables/ClusterTable.h"

#include <cmath>

namespace itk::lot
{
std::string
NameScanFolder(std::size_t row, std::size_t rows)
{
  return "scan-" + Numbered(row, rows);
}

std::string
TabulateDeviations(const Cohort & cohort, const std::vector<Deviation> & deviations, double threshold)
{
  const std::vector<std::string> headers{
    "path",           "p",        "x",       "y",     "z",      "peak_statistic", "threshold",
    "percent_change", "clusters", "regions", "space", "folder", "flag",           "error"
  };
  CsvWriter table(headers);
  for (std::size_t row = 0; row < deviations.size(); ++row)
  {
    const Deviation & deviation = deviations[row];
    const Cluster &   strongest = deviation.strongest;
    table.Add(cohort[row].name);
    if (deviation.error.empty())
    {
      table.Add(strongest.p)
        .Add(std::vector<double>(strongest.peak.begin(), strongest.peak.end()))
        .Add(std::vector{
          strongest.peakStatistic, threshold, strongest.effect.value, static_cast<double>(deviation.clusters.size()) })
        .Add(JoinTexts(strongest.regions, "; "))
        .Add("RAS mm")
        .Add(NameScanFolder(row, deviations.size()))
        .Add(ListNames(deviation.flags));
    }
    else
    {
      table.Add(std::vector<double>(headers.size() - 2, NAN));
    }
    table.Add(deviation.error).EndRow();
  }
  return table.GetText();
}

std::string
TabulateDeviationClusters(const Cohort &                 cohort,
                          const std::vector<Deviation> & deviations,
                          std::size_t                    first,
                          std::size_t                    end)
{
  std::vector<std::string> headers = ListClusterHeaders();
  headers.insert(headers.begin(), "path");
  CsvWriter table(headers);
  for (std::size_t row = first; row < end; ++row)
  {
    for (const Cluster & cluster : deviations[row].clusters)
    {
      AddCluster(table.Add(cohort[row].name), cluster).EndRow();
    }
  }
  return table.GetText();
}

void
WriteDeviationImages(const DeviationImages & images, const Path & folder)
{
  const std::string ending = DefaultEnding(images.z.grid);
  WriteImage(images.z, folder / ("z" + ending));
  WriteImage(images.percentChange, folder / ("percent_change" + ending));
}
} // namespace itk::lot
