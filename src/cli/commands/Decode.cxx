#include "SampleFolder.h"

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
    const auto writer = TransportMFASampleWriter::New();
    writer->UseCodeTable(m_Codes);
    m_Folder.Write(*writer, m_Model);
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
