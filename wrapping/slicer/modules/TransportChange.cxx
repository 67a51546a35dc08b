#include "SlicerModule.h"

#include "itkTransportChange.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const std::string table = module.Require("lesions", "Table");
  const auto        scans = TransportCohort::New();
  scans->AddFile(module.Require("before", "Before"));
  scans->AddFile(module.Require("after", "After"));
  const auto preparation = module.MakePreparation();
  if (!module.Get("transform").empty())
  {
    RequireVolume(preparation->GetImageDimension(scans));
  }

  // Slicer passes no unit on, so the user must say how the scans compare.
  const std::string scale = module.Get("scale");
  if ((scale == "reference region") == module.Get("referenceRegion").empty())
  {
    Fail(R"(Choose a "Reference region" if "Scale" is set to that, and otherwise none.)");
  }
  if (scale.empty() || scale == "choose")
  {
    Fail(R"(Set "Scale" first: to same unit for SUVs, or else to reference region or relative.)");
  }
  preparation->SetUseTotal(scale == "same unit");

  const auto change = TransportChange::New();
  change->SetCohort(scans);
  change->SetPreparation(preparation);
  change->SetRegionsFileName(module.Get("regions"));
  change->SetRelative(scale == "relative");
  change->SetOption("keep-background", module.Get("background") == "keep" ? "yes" : "no");
  module.SetOptions(*change, { "reach", "contrast", "largest" });
  Update(*change, "Following");

  const auto write = [&](const char * flag, const auto & writer) {
    if (!module.Get(flag).empty())
    {
      writer(module.Get(flag));
    }
  };
  const Change & result = change->GetResult();
  WriteText(table, change->GetLesionTable());
  write("growth", [&](const std::string & path) { WriteImage(result.growth, path); });
  write("newUptake", [&](const std::string & path) { WriteImage(result.newUptake, path); });
  write("labels", [&](const std::string & path) { WriteLabels(result.labels, path); });
  write("transform", [&](const std::string & path) { change->WriteField(path); });
  write("report", [&](const std::string & path) { WriteText(path, change->ComputeReport()); });
  module.Return("summary", JoinTexts(change->GetSummary(), " "));
}
} // namespace itk::lot::slicer
