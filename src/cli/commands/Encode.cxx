#include "Inputs.h"

namespace itk::lot::cli
{
namespace
{
class EncodeCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file");
    arguments.Require("INPUTS", m_Inputs, "A cohort, or images");
    arguments.Require("-o,--output", m_Output, "The CSV file to write");
    arguments.Allow("--label", m_Label, "The class whose planes to use (default: the plane that fits best)");
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    const auto cohort = m_Table.Read(m_Inputs);
    CheckOutputFile(m_Output, ListInputs(*cohort, { m_Model }));
    const auto model = ReadTransportModel(m_Model);
    WriteText(m_Output, model->EncodeAsTable(cohort, m_Label));
    PrintNotes(model->ReviewCohort(cohort));
    std::cout << "Encoded " << cohort->GetNumberOfRows() << " images, and wrote " << m_Output << std::endl;
  }

private:
  std::string              m_Model;
  std::vector<std::string> m_Inputs;
  std::string              m_Output;
  std::string              m_Label;
  TableArguments           m_Table;
};
} // namespace

std::unique_ptr<Command>
MakeEncodeCommand()
{
  return std::make_unique<EncodeCommand>();
}
} // namespace itk::lot::cli
