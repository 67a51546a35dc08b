#include "SlicerModule.h"

#include "itkTransportMFAEstimator.h"
#include "itkTransportMFAModelWriter.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const std::string output = module.Require("model", "Model");
  const auto        cohort = TransportCohort::New();
  if (!module.Get("labelColumn").empty())
  {
    cohort->SetOption("label-column", module.Get("labelColumn"));
  }
  // Slicer always fills a folder field in, so a table comes first.
  cohort->ReadToFit(module.Get("table").empty() ? module.Require("folder", "Table or Folder") : module.Get("table"));
  const std::vector<std::string> files = cohort->GetFileNames();
  Path                           report = module.Get("report").empty() ? output : module.Get("report");
  report.replace_extension(".html");
  OutputPlan outputs({ files.begin(), files.end() });
  outputs.AddFile(output);
  outputs.AddFile(report);

  const auto estimator = TransportMFAEstimator::New();
  estimator->SetCohort(cohort);
  estimator->SetPreparation(module.MakePreparation());
  module.SetOptions(*estimator, { "templates", "rule", "reach", "seed", "outcome" });
  for (const char * list : { "adjust", "categorical" })
  {
    estimator->SetOption(list, JoinTexts(module.GetList(list), "\n"));
  }
  Update(*estimator, "Fitting");
  WriteTransportModel(estimator->GetOutput(), output);
  estimator->WriteReport(report.string());
  module.Return("notes",
                Text("Fitted ",
                     cohort->GetNumberOfRows(),
                     " scans. The report is ",
                     report.string(),
                     ". ",
                     JoinTexts(estimator->GetNotes(), " ")));
}
} // namespace itk::lot::slicer
