#include "SlicerModule.h"

#include "itkTransportGroupComparison.h"

#include <algorithm>

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const std::map<std::string, Raster Comparison::*> images{ { "mean", &Comparison::mean },
                                                            { "statistic", &Comparison::t },
                                                            { "clusterPValues", &Comparison::p },
                                                            { "percentChange", &Comparison::percentChange } };

  const std::map<std::string, std::string (TransportGroupComparison::*)() const> texts{
    { "clusters", &TransportGroupComparison::GetClusterTable },
    { "regions", &TransportGroupComparison::GetRegionTable },
    { "report", &TransportGroupComparison::ComputeReport }
  };
  std::vector<Path> outputs;
  const auto        nameOutput = [&](const auto & entry) { return module.Get(entry.first); };
  std::ranges::transform(images, std::back_inserter(outputs), nameOutput);
  std::ranges::transform(texts, std::back_inserter(outputs), nameOutput);
  if (!module.Get("regions").empty())
  {
    module.Require("atlas", "Atlas");
  }

  const auto comparison = TransportGroupComparison::New();
  comparison->SetVariable(module.Require("by", "Compare by"));
  comparison->SetCohort(module.LoadCohort(&TransportCohort::ReadToCompare, outputs));
  comparison->SetPreparation(module.MakePreparation());
  comparison->SetAtlasFileName(module.Get("atlas"));
  comparison->SetUnderlayFileName(module.Get("underlay"));
  module.SetOptions(*comparison, { "time", "permutations", "cluster-p", "reach", "seed" });
  module.SetLists(*comparison, { "contrast", "adjust", "categorical" });
  Update(*comparison, "Comparing");

  const Comparison & result = comparison->GetResult();
  for (const auto & [flag, image] : images)
  {
    if (!module.Get(flag).empty())
    {
      WriteImage(result.*image, module.Get(flag));
    }
  }
  for (const auto & [flag, text] : texts)
  {
    if (!module.Get(flag).empty())
    {
      WriteText(module.Get(flag), std::invoke(text, *comparison));
    }
  }
  module.Return("globalP", Text(result.globalP));
  module.Return("threshold", Text(result.clusterThreshold));
  module.Return("summary", JoinTexts(comparison->GetSummary(), " "));
}
} // namespace itk::lot::slicer
