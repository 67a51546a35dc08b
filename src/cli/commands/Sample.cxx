#include "SampleFolder.h"

namespace itk::lot::cli
{
namespace
{
class SampleCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file");
    arguments.Require("-n,--count", m_Count, 1'000'000, "How many images to synthesize");
    m_Folder.Declare(arguments);
    arguments.Allow("--label", m_Label, "The class to draw from (default: all, by their priors)");
    arguments.Allow(lot::Declare(m_Folder.options.sample));
  }

  void
  Run() override
  {
    const auto writer = TransportMFASampleWriter::New();
    writer->UseRandomSamples(m_Count, m_Label);
    m_Folder.Write(*writer, m_Model);
  }

private:
  std::string  m_Model;
  unsigned int m_Count{};
  SampleFolder m_Folder;
  std::string  m_Label;
};
} // namespace

std::unique_ptr<Command>
MakeSampleCommand()
{
  return std::make_unique<SampleCommand>();
}
} // namespace itk::lot::cli
