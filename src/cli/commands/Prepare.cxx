#include "Inputs.h"
#include "Progress.h"

#include "itkTransportCohortWriter.h"

namespace itk::lot::cli
{
namespace
{
class PrepareCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("INPUTS", m_Inputs, "A cohort, or images; with a model first, they are prepared as it sees them");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow("--atlas", m_Atlas, "An image of labels in the common space, for each scan's regional means");
    m_Preparation.Declare(arguments);
    m_Table.Declare(arguments);
    m_Arguments = std::make_unique<Arguments>(arguments);
  }

  void
  Run() override
  {
    const auto writer = TransportCohortWriter::New();
    if (TransportMFAModelReader::IsModelFile(m_Inputs[0]))
    {
      CheckUsageWithModel();
      writer->SetModel(ReadTransportModel(m_Inputs[0]));
      m_Inputs.erase(m_Inputs.begin());
    }
    else
    {
      writer->SetPreparation(m_Preparation.Make());
    }
    const auto cohort = m_Table.Read(m_Inputs);
    writer->SetCohort(cohort);
    writer->SetAtlasFileName(m_Atlas);
    writer->SetFolderName(m_Output);
    writer->SetCommandLine(GetCommandLine());
    UpdateWithProgress(*writer, "Preparing");
    PrintNotes(writer->GetNotes());
    PrintWritten(cohort->GetNumberOfRows(), m_Output);
    PrintSummary({}, m_Output);
  }

private:
  void
  CheckUsageWithModel() const
  {
    if (m_Inputs.size() == 1)
    {
      RefuseUsage(Text(m_Inputs[0], " is a model, so a cohort or images must follow it"));
    }
    if (const std::vector<std::string> flags = m_Arguments->ListGiven("Preparation"); !flags.empty())
    {
      RefuseUsage(
        Text("a model prepares scans as it was fitted to, so leave out the model or ", JoinTexts(flags, ", ")));
    }
  }

  std::vector<std::string>   m_Inputs;
  std::string                m_Output;
  std::string                m_Atlas;
  PreparationArguments       m_Preparation;
  TableArguments             m_Table;
  std::unique_ptr<Arguments> m_Arguments;
};
} // namespace

std::unique_ptr<Command>
MakePrepareCommand()
{
  return std::make_unique<PrepareCommand>();
}
} // namespace itk::lot::cli
