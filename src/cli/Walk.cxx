#include "cli/Command.h"

#include "base/OptionKinds.h"
#include "cli/Inputs.h"
#include "cli/SampleFolder.h"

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
    arguments.Allow({ NumberOption("plane", "The plane, as info numbers it", m_Plane, 0U, 1000000U),
                      NumberOption("component", "The component, counted from 1", m_Component, 1U, 1000U),
                      NumberOption("steps", "How many images", m_Steps, 2U, 10000U),
                      NumberOption("reach", "How many standard deviations to go each way", m_Reach, 0.0, 100.0) });
  }

  void
  Run() override
  {
    const auto model = ReadTransportModel(m_Model);
    m_Folder.Write(*model, m_Steps, [&](std::size_t step) {
      Code code{ m_Plane, std::vector<double>(m_Component), 0 };
      code.coordinates.back() = m_Reach * (2 * static_cast<double>(step) / (m_Steps - 1) - 1);
      return code;
    });
  }

private:
  std::string  m_Model;
  SampleFolder m_Folder;
  unsigned int m_Plane{};
  unsigned int m_Component{ 1 };
  unsigned int m_Steps{ 5 };
  double       m_Reach{ 2 };
};
} // namespace

std::unique_ptr<Command>
MakeWalkCommand()
{
  return std::make_unique<WalkCommand>();
}
} // namespace itk::lot::cli
