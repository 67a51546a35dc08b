#include "SlicerModule.h"

#include "itkTransportBayesianClassifier.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const auto                     model = module.LoadModel();
  const std::vector<std::string> labels = model->GetLabels();
  if (!model->GetOutcome().empty())
  {
    Fail("This model predicts ", model->GetOutcome(), ", so use it in Predict number.");
  }
  if (labels.size() < 2)
  {
    Fail("This model has fewer than two labels, so it cannot classify.");
  }
  const auto classifier = TransportBayesianClassifier::New();
  classifier->SetModel(model);
  classifier->SetInput(module.LoadScan(*model));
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
  ReturnInference(
    module, *classifier, classifier->GetLabel(), model->IsCalibrated() ? "" : "The posteriors are uncalibrated.");
}
} // namespace itk::lot::slicer
