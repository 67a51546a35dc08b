#include "Inputs.h"
#include "Progress.h"

#include "itkTransportMFAModelReader.h"
#include "itkTransportVariationWriter.h"

namespace itk::lot::cli
{
namespace
{
class VaryCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file");
    arguments.Require("INPUTS", m_Inputs, "A cohort, or images");
    arguments.Require("-n,--count", m_Count, 1'000'000, "How many variations to make of each");
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow(lot::Declare(m_Options));
    m_Table.Declare(arguments);
  }

  void
  Run() override
  {
    const auto cohort = m_Table.Read(m_Inputs);
    const auto model = ReadTransportModel(m_Model);
    const auto writer = TransportVariationWriter::New();
    writer->SetModel(model);
    writer->SetCohort(cohort);
    writer->SetCount(m_Count);
    writer->SetFolderName(m_Output);
    writer->SetOptions(m_Options);
    UpdateWithProgress(*writer, "Varying");
    PrintNotes(model->ReviewCohort(cohort));
    PrintWritten(cohort->GetNumberOfRows() * m_Count, m_Output);
  }

private:
  std::string              m_Model;
  std::vector<std::string> m_Inputs;
  unsigned int             m_Count{};
  std::string              m_Output;
  VariationWriterOptions   m_Options;
  TableArguments           m_Table;
};
} // namespace

std::unique_ptr<Command>
MakeVaryCommand()
{
  return std::make_unique<VaryCommand>();
}
} // namespace itk::lot::cli
