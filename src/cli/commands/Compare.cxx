#include "Inputs.h"
#include "Progress.h"

#include "itkTransportGroupComparison.h"

namespace itk::lot::cli
{
namespace
{
class CompareCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("COHORT", m_Cohort, "A table or a folder of images");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow(lot::Declare(m_Options));
    arguments.Allow("--atlas", m_Atlas, "An image of labels in the common space, for a table by region");
    arguments.Allow(
      "--underlay", m_Underlay, "An image in the common space, such as a T1 template, to draw the change over");
    m_Preparation.Declare(arguments);
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    CheckOutputFolder(m_Output);
    const auto comparison = TransportGroupComparison::New();
    comparison->SetCohort(m_Table.Read({ m_Cohort }));
    comparison->SetPreparation(m_Preparation.Make());
    comparison->SetAtlasFileName(m_Atlas);
    comparison->SetUnderlayFileName(m_Underlay);
    comparison->SetOptions(m_Options);
    UpdateWithProgress(*comparison, "Comparing");
    comparison->Write(m_Output, GetCommandLine());
    PrintSummary(comparison->GetSummary(), m_Output);
  }

private:
  std::string          m_Cohort;
  std::string          m_Output;
  std::string          m_Atlas;
  std::string          m_Underlay;
  ComparisonOptions    m_Options;
  PreparationArguments m_Preparation;
  TableArguments       m_Table{ &TransportCohort::ReadToCompare };
};
} // namespace

std::unique_ptr<Command>
MakeCompareCommand()
{
  return std::make_unique<CompareCommand>();
}
} // namespace itk::lot::cli
