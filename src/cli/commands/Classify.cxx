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
    PrintNotes(model->ReviewCohort(cohort));
    Summarise(*classifier, *model);
  }

private:
  void
  Summarise(const TransportBayesianClassifier & classifier, const TransportMFAModel & model) const
  {
    std::vector<std::string> errors;
    unsigned int             flagged = 0;
    for (unsigned int row = 0; row < classifier.GetNumberOfResults(); ++row)
    {
      flagged += classifier.GetFlags(row).empty() ? 0 : 1;
      if (!classifier.GetError(row).empty())
      {
        errors.push_back(classifier.GetError(row));
      }
    }
    std::cout << "Classified " << classifier.GetNumberOfResults() - errors.size() << " images, and wrote " << m_Output
              << std::endl;
    if (flagged > 0)
    {
      PrintNotes({ Text("Do not trust the posteriors of the ", flagged, " that have a reason in the flag column.") });
    }
    if (model.GetLabels().size() > 1 && !model.IsCalibrated())
    {
      PrintNotes({ "The posteriors are uncalibrated, since a class had too few subjects." });
    }
    if (!errors.empty())
    {
      Fail(errors[0], errors.size() > 1 ? Text(" (", errors.size() - 1, " more failed; see the error column)") : "");
    }
  }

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
