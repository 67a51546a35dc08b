#include "Inputs.h"

#include "itkTransport/Program.h"

namespace itk::lot::cli
{
namespace
{
class InfoCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("MODEL", m_Model, "A model file");
  }

  void
  Run() override
  {
    std::cout << ReadTransportModel(m_Model)->GetDescription();
    FlushStandardOutput();
  }

private:
  std::string m_Model;
};
} // namespace

std::unique_ptr<Command>
MakeInfoCommand()
{
  return std::make_unique<InfoCommand>();
}
} // namespace itk::lot::cli
