#include "Inputs.h"
#include "Progress.h"

#include "itkTransportDeviation.h"

namespace itk::lot::cli
{
namespace
{
class DeviationCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file that was fitted to controls");
    arguments.Require("INPUTS", m_Inputs, "A cohort, or images");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow("--atlas", m_Atlas, "An image of labels in the common space, with their names in a dseg.tsv");
    arguments.Allow(
      "--underlay", m_Underlay, "An image in the common space, for the figures to show in place of the scan");
    arguments.Allow(lot::Declare(m_Options));
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    CheckOutputFolder(m_Output);
    const auto cohort = m_Table.Read(m_Inputs);
    const auto model = ReadTransportModel(m_Model);
    const auto deviation = TransportDeviation::New();
    deviation->SetModel(model);
    deviation->SetInput(cohort);
    deviation->SetAtlasFileName(m_Atlas);
    deviation->SetUnderlayFileName(m_Underlay);
    deviation->SetOptions(m_Options);
    deviation->KeepGoingOn();
    UpdateWithProgress(*deviation, "Comparing");
    ShowProgress(*deviation, "Writing", [&] { deviation->Write(m_Output); });
    for (unsigned int row = 0; row < deviation->GetNumberOfResults(); ++row)
    {
      if (deviation->GetError(row).empty())
      {
        std::cout << cohort->GetName(row) << ": " << deviation->GetSummary(row) << '\n';
      }
    }
    PrintNotes(model->ReviewCohort(cohort));
    PrintNotes(deviation->GetNotes());
    ConcludeInference(*deviation, "Compared", Text(m_Output, ", with deviations.csv and a report for each"));
  }

private:
  std::string              m_Model;
  std::vector<std::string> m_Inputs;
  std::string              m_Output;
  std::string              m_Atlas;
  std::string              m_Underlay;
  DeviationOptions         m_Options;
  TableArguments           m_Table;
};
} // namespace

std::unique_ptr<Command>
MakeDeviationCommand()
{
  return std::make_unique<DeviationCommand>();
}
} // namespace itk::lot::cli
