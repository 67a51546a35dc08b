#include "PairArguments.h"

namespace itk::lot::cli
{
namespace
{
class GeodesicCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    m_Pair.Declare(arguments);
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow({ NumberOption("steps", "How many images, counting both ends", m_Steps, 2U, 10000U) });
  }

  void
  Run() override
  {
    CheckOutputFolder(m_Output);
    const auto map = m_Pair.Map();
    PrintNotes(map->GetNotes());
    map->WriteGeodesic(m_Output, m_Steps);
    PrintWritten(m_Steps, m_Output);
  }

private:
  PairArguments m_Pair;
  std::string   m_Output;
  unsigned int  m_Steps{ 5 };
};
} // namespace

std::unique_ptr<Command>
MakeGeodesicCommand()
{
  return std::make_unique<GeodesicCommand>();
}
} // namespace itk::lot::cli
