#include "Inputs.h"
#include "Progress.h"

#include "itkTransportDemo.h"

namespace itk::lot::cli
{
namespace
{
class DemoCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Allow("-o,--output", m_Output, "The folder to write, new or empty (default: a new itk-lot-demo)");
    arguments.Allow(lot::Declare(m_Options));
  }

  void
  Run() override
  {
    const auto demo = TransportDemo::New();
    demo->SetOptions(m_Options);
    demo->SetFolderName(m_Output);
    demo->SetCommandLine(GetCommandLine());
    if (m_Options.isRaw)
    {
      demo->Update();
      std::cout << demo->GetSummary().front() << std::endl;
      return;
    }
    std::cout << "Simulating brain scans to fit a model to, and others to hold out." << std::endl;
    UpdateWithProgress(*demo, "Fitting and classifying");
    PrintSummary(demo->GetSummary(), demo->GetFolderName());
  }

private:
  std::string m_Output;
  DemoOptions m_Options;
};
} // namespace

std::unique_ptr<Command>
MakeDemoCommand()
{
  return std::make_unique<DemoCommand>();
}
} // namespace itk::lot::cli
