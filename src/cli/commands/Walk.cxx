#include "SampleFolder.h"

namespace itk::lot::cli
{
namespace
{
class WalkCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file");
    m_Folder.Declare(arguments);
    arguments.Allow(lot::Declare(m_Folder.options.walk));
  }

  void
  Run() override
  {
    const auto writer = TransportMFASampleWriter::New();
    writer->UseWalk();
    m_Folder.Write(*writer, m_Model);
  }

private:
  std::string  m_Model;
  SampleFolder m_Folder;
};
} // namespace

std::unique_ptr<Command>
MakeWalkCommand()
{
  return std::make_unique<WalkCommand>();
}
} // namespace itk::lot::cli
