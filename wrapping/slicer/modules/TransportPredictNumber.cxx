#include "SlicerModule.h"

#include "itkTransportPredictor.h"

namespace itk::lot::slicer
{
void
Run(Module & module)
{
  const auto model = module.LoadModel();
  if (model->GetOutcome().empty())
  {
    Fail("This model was fitted without an outcome. If it has labels, use it in Classify scan.");
  }
  const auto predictor = TransportPredictor::New();
  predictor->SetModel(model);
  predictor->SetInput(module.LoadScan(*model));
  Update(*predictor, "Predicting");

  ReturnInference(module, *predictor, Text(predictor->GetPrediction()));
  module.Return("outcome", model->GetOutcome());
  module.Return("low", Text(predictor->GetInterval().front()));
  module.Return("high", Text(predictor->GetInterval().back()));
}
} // namespace itk::lot::slicer
