#include "SlicerModule.h"

#include "itkTransportMFAEstimator.h"
#include "itkTransportMFAModelWriter.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const std::string output = module.Require("model", "Model");
  Path              report = module.Get("report").empty() ? output : module.Get("report");
  report.replace_extension(".html");
  const auto cohort = module.LoadCohort(&TransportCohort::ReadToFit, { output, report });

  const auto estimator = TransportMFAEstimator::New();
  estimator->SetCohort(cohort);
  estimator->SetPreparation(module.MakePreparation());
  module.SetOptions(*estimator, { "templates", "rule", "reach", "seed", "outcome" });
  module.SetLists(*estimator, { "adjust", "condition-on", "categorical" });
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
