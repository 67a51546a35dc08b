#include "Inputs.h"
#include "Progress.h"

#include "itkTransportCrossValidator.h"

namespace itk::lot::cli
{
namespace
{
class EvaluateCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("COHORT", m_Cohort, "A table or a folder of images, with labels or an outcome");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow("--test", m_Test, "A cohort to test on, in place of folds");
    arguments.Allow("--model", m_Model, "A model to score on the whole cohort, in place of fitting any");
    arguments.Allow(
      "--target-region", m_TargetRegion, "A mask whose mean uptake is a baseline, such as a cortical composite");
    arguments.Allow(lot::Declare(m_Options));
    m_Preparation.Declare(arguments);
    m_Table.Declare(arguments);
    m_HasFlag = [arguments](const std::string & flag) { return arguments.Has(flag); };
  }

  void
  Run() override
  {
    CheckOutputFolder(m_Output);
    const auto validator = TransportCrossValidator::New();
    validator->SetCohort(m_Table.Read({ m_Cohort }));
    validator->SetPreparation(m_Preparation.Make());
    validator->SetTestCohort(m_Test.empty() ? nullptr : m_Table.Read({ m_Test }));
    validator->SetModel(m_Model.empty() ? nullptr : ReadTransportModel(m_Model));
    validator->SetTargetRegionFileName(m_TargetRegion);
    validator->SetOptions(m_Options);
    PreparationOptions preparation;
    for (const std::string & name : ListOptionNames(Join(lot::Declare(preparation), lot::Declare(m_Options.fit))))
    {
      if (m_HasFlag("--" + name))
      {
        validator->RequireAgreementWithModel(name);
      }
    }
    UpdateWithProgress(*validator, "Evaluating");
    validator->Write(m_Output, GetCommandLine());
    PrintSummary(validator->GetSummary(), m_Output);
  }

private:
  std::string          m_Cohort;
  std::string          m_Output;
  std::string          m_Test;
  std::string          m_Model;
  std::string          m_TargetRegion;
  EvaluationOptions    m_Options;
  PreparationArguments m_Preparation;
  TableArguments       m_Table{ &TransportCohort::ReadToFit };

  std::function<bool(const std::string &)> m_HasFlag;
};
} // namespace

std::unique_ptr<Command>
MakeEvaluateCommand()
{
  return std::make_unique<EvaluateCommand>();
}
} // namespace itk::lot::cli
