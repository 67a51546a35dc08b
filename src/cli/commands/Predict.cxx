#include "Inputs.h"
#include "Progress.h"

#include "itkTransportPredictor.h"

namespace itk::lot::cli
{
namespace
{
class PredictCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file that was fitted with --outcome");
    arguments.Require("INPUTS", m_Inputs, "A cohort, or images");
    arguments.Require("-o,--output", m_Output, "The CSV file to write");
    arguments.Allow(lot::Declare(m_Options));
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    const auto cohort = m_Table.Read(m_Inputs);
    OutputPlan(ListInputs(*cohort, { m_Model })).AddFile(m_Output);
    const auto model = ReadTransportModel(m_Model);
    const auto predictor = TransportPredictor::New();
    predictor->SetModel(model);
    predictor->SetInput(cohort);
    predictor->SetOptions(m_Options);
    predictor->KeepGoingOn();
    UpdateWithProgress(*predictor, "Predicting");
    WriteText(m_Output, predictor->GetTable());
    PrintNotes(predictor->GetNotes());
    ConcludeInference(*predictor, "Predicted " + model->GetOutcome() + " for", m_Output);
  }

private:
  std::string              m_Model;
  std::vector<std::string> m_Inputs;
  std::string              m_Output;
  ClassifyOptions          m_Options;
  TableArguments           m_Table;
};
} // namespace

std::unique_ptr<Command>
MakePredictCommand()
{
  return std::make_unique<PredictCommand>();
}
} // namespace itk::lot::cli
