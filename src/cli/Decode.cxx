#include "cli/Command.h"

#include "cli/Inputs.h"
#include "cli/SampleFolder.h"
#include "io/tables/CodeTable.h"

namespace itk::lot::cli
{
namespace
{
class DecodeCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file");
    arguments.Require("CODES", m_Codes, "A table with the columns plane, z_1, z_2 and so on, and optionally total");
    m_Folder.Declare(arguments);
  }

  void
  Run() override
  {
    const std::vector<Code> codes = ReadCodes(m_Codes);
    m_Folder.Write(*ReadTransportModel(m_Model), codes.size(), [&](std::size_t row) { return codes[row]; });
  }

private:
  std::string  m_Model;
  std::string  m_Codes;
  SampleFolder m_Folder;
};
} // namespace

std::unique_ptr<Command>
MakeDecodeCommand()
{
  return std::make_unique<DecodeCommand>();
}
} // namespace itk::lot::cli
