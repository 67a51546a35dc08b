#include "SlicerModule.h"

#include "itkTransportBayesianClassifier.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const auto                     model = module.LoadModel();
  const std::vector<std::string> labels = model->GetLabels();
  if (labels.size() < 2)
  {
    Fail("This model has fewer than two labels, so it cannot classify.");
  }
  const auto scan = TransportCohort::New();
  scan->AddFile(module.Require("volume", "Volume"));
  const auto classifier = TransportBayesianClassifier::New();
  classifier->SetModel(model);
  classifier->SetInput(scan);
  classifier->SetPriors(std::vector<double>(module.Get("priors") == "equal" ? labels.size() : 0, 1));
  Update(*classifier, "Classifying");

  if (!module.Get("explanation").empty())
  {
    WriteImage(classifier->Explain().difference, module.Get("explanation"));
  }
  if (!module.Get("posteriors").empty())
  {
    WriteText(module.Get("posteriors"), classifier->GetPosteriorTable());
  }
  const std::string flags = JoinTexts(classifier->GetFlags(), ", ");
  module.Return("predicted", classifier->GetLabel() + (flags.empty() ? "" : " (do not trust this)"));
  module.Return("typicality", Text(classifier->GetTypicality()));
  module.Return("warnings",
                Text(flags.empty() ? "" : "This scan: " + flags + ". ",
                     model->IsCalibrated() ? "" : "The posteriors are uncalibrated."));
}
} // namespace itk::lot::slicer
