#include "cli/Command.h"

#include "base/Error.h"
#include "cli/Inputs.h"
#include "io/tables/CsvWriter.h"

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
    const auto        model = ReadTransportModel(m_Model);
    std::vector<Code> codes = model->Encode(cohort, m_Label);

    std::size_t components = 0;
    for (const Code & code : codes)
    {
      components = std::max(components, code.coordinates.size());
    }
    std::vector<std::string> headers{ "path", "plane", "plane_label", "total" };
    for (std::size_t component = 1; component <= components; ++component)
    {
      headers.push_back(Text("z_", component));
    }
    CsvWriter table(headers);
    for (unsigned int row = 0; row < codes.size(); ++row)
    {
      Code & code = codes[row];
      code.coordinates.resize(components, NAN);
      table.Add(cohort->GetName(row))
        .Add(code.plane)
        .Add(model->GetPlaneLabel(code.plane))
        .Add(code.total)
        .Add(code.coordinates)
        .EndRow();
    }
    WriteText(m_Output, table.GetText());
    PrintNotes(cohort->GetNotes());
    std::cout << "Encoded " << codes.size() << " images, and wrote " << m_Output << std::endl;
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
