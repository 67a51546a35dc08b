#include "Inputs.h"
#include "Progress.h"

#include "itkTransportBayesianClassifier.h"

namespace itk::lot::cli
{
namespace
{
class ClassifyCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file");
    arguments.Require("INPUTS", m_Inputs, "A cohort, or images");
    arguments.Require("-o,--output", m_Output, "The CSV file to write");
    arguments.Allow("--explain", m_Explain, "A folder to write, with each scan moved to its next most probable class");
    arguments.Allow("--priors", m_Priors, "equal, or LABEL=SHARE for every label (default: the shares in training)");
    arguments.Allow(lot::Declare(m_Options));
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    const auto cohort = m_Table.Read(m_Inputs);
    OutputPlan outputs(ListInputs(*cohort, { m_Model }));
    outputs.AddFile(m_Output);
    if (!m_Explain.empty())
    {
      outputs.AddFolder(m_Explain, R"(explanations\.csv|\d+-(scan|moved|difference)\.(nii|nrrd))");
    }
    const auto model = ReadTransportModel(m_Model);
    const auto classifier = TransportBayesianClassifier::New();
    classifier->SetModel(model);
    classifier->SetInput(cohort);
    classifier->SetOptions(m_Options);
    classifier->SetPriors(model->ParsePriors(m_Priors));
    classifier->KeepGoingOn();
    UpdateWithProgress(*classifier, "Classifying");
    // The table may be meant for the same folder, which must still be empty here.
    if (!m_Explain.empty())
    {
      ShowProgress(*classifier, "Explaining", [&] { classifier->WriteExplanations(m_Explain); });
    }
    WriteText(m_Output, classifier->GetTable());
    PrintNotes(classifier->GetNotes());
    ConcludeInference(*classifier, "Classified", m_Output);
  }

private:
  std::string              m_Model;
  std::vector<std::string> m_Inputs;
  std::string              m_Output;
  std::string              m_Explain;
  std::vector<std::string> m_Priors;
  ClassifyOptions          m_Options;
  TableArguments           m_Table;
};
} // namespace

std::unique_ptr<Command>
MakeClassifyCommand()
{
  return std::make_unique<ClassifyCommand>();
}
} // namespace itk::lot::cli
