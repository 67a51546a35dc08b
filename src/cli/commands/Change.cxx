#include "Inputs.h"
#include "Progress.h"

#include "itkTransportChange.h"

namespace itk::lot::cli
{
namespace
{
class ChangeCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("BEFORE", m_Before, "The earlier scan, on whose grid the results lie");
    arguments.Require("AFTER", m_After, "The later scan of the same patient");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow(
      "--regions", m_Regions, "An image of labels on the earlier scan, to use instead of finding lesions");
    arguments.Allow(lot::Declare(m_Options));
    m_Preparation.Declare(arguments);
    arguments.Allow({ FindOption(lot::Declare(m_Table), "series") }, "Preparation");
  }

  void
  Run() override
  {
    CheckOutputFolder(m_Output);
    const auto scans = TransportCohort::New();
    scans->SetOptions(m_Table);
    scans->AddFile(m_Before);
    scans->AddFile(m_After);
    const auto change = TransportChange::New();
    change->SetCohort(scans);
    change->SetPreparation(m_Preparation.Make());
    change->SetRegionsFileName(m_Regions);
    change->SetOptions(m_Options);
    UpdateWithProgress(*change, "Following");
    change->Write(m_Output, GetCommandLine());
    PrintSummary(change->GetSummary(), m_Output);
  }

private:
  std::string          m_Before;
  std::string          m_After;
  std::string          m_Output;
  std::string          m_Regions;
  ChangeOptions        m_Options;
  TableOptions         m_Table;
  PreparationArguments m_Preparation;
};
} // namespace

std::unique_ptr<Command>
MakeChangeCommand()
{
  return std::make_unique<ChangeCommand>();
}
} // namespace itk::lot::cli
