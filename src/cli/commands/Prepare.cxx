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
    arguments.Require("MODEL", m_Model, "A model file");
    arguments.Require("INPUTS", m_Inputs, "A cohort, or images");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    const auto cohort = m_Table.Read(m_Inputs);
    const auto model = ReadTransportModel(m_Model);
    const auto writer = TransportCohortWriter::New();
    writer->SetCohort(cohort);
    writer->SetModel(model);
    writer->SetFolderName(m_Output);
    UpdateWithProgress(*writer, "Preparing");
    PrintNotes(model->ReviewCohort(cohort));
    PrintWritten(cohort->GetNumberOfRows(), m_Output);
  }

private:
  std::string              m_Model;
  std::vector<std::string> m_Inputs;
  std::string              m_Output;
  TableArguments           m_Table;
};
} // namespace

std::unique_ptr<Command>
MakePrepareCommand()
{
  return std::make_unique<PrepareCommand>();
}
} // namespace itk::lot::cli
