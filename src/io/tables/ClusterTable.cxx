#include "io/tables/ClusterTable.h"

#include "base/Text.h"

namespace itk::lot
{
std::vector<std::string>
ListClusterHeaders()
{
  return { "measure",        "sign",   "p_fwe", "volume", "mass", "x",        "y",       "z",
           "peak_statistic", "effect", "low",   "high",   "unit", "contrast", "regions", "space" };
}

CsvWriter &
AddCluster(CsvWriter & table, const Cluster & cluster)
{
  const Estimate & effect = cluster.effect;
  return table.Add(cluster.measure)
    .Add(std::vector{ static_cast<double>(cluster.sign), cluster.p, cluster.volume, cluster.mass })
    .Add(std::vector<double>(cluster.peak.begin(), cluster.peak.end()))
    .Add(std::vector{ cluster.peakStatistic, effect.value, effect.low, effect.high })
    .Add(cluster.measure == "displacement" ? "mm" : "percent")
    .Add(cluster.contrast)
    .Add(JoinTexts(cluster.regions, "; "))
    .Add("RAS mm");
}

std::string
TabulateClusters(const std::vector<Cluster> & clusters)
{
  CsvWriter table(ListClusterHeaders());
  for (const Cluster & cluster : clusters)
  {
    AddCluster(table, cluster).EndRow();
  }
  return table.GetText();
}
} // namespace itk::lot
