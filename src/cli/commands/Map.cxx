#include "PairArguments.h"

#include "itkTransport/ImageFiles.h"
#include "itkTransport/Program.h"

namespace itk::lot::cli
{
namespace
{
class MapCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    m_Pair.Declare(arguments);
    arguments.Require("-o,--output", m_Output, "The displacement field to write; 3D Slicer needs .nrrd");
    arguments.Allow("--json", m_Json, "Print the summary as JSON");
  }

  void
  Run() override
  {
    CheckImageFormat(m_Output);
    CheckOutputFile(m_Output, m_Pair.ListInputs());
    const auto map = m_Pair.Map();
    map->WriteField(m_Output);
    if (m_Json)
    {
      std::cout << map->ComputeJsonSummary();
    }
    else
    {
      Print(*map);
    }
    FlushStandardOutput();
  }

private:
  static void
  Print(const TransportPairMap & map)
  {
    const double roundTrip = map.ComputeRoundTripError();
    PrintNotes(map.GetNotes());
    std::cout << "Distance:        " << map.GetDistance() << " (in the units of the spacing)\n";
    if (!std::isnan(map.GetTotalRatio()))
    {
      std::cout << "Ratio of totals: " << map.GetTotalRatio() << " (target over template)\n";
    }
    std::cout << "Round trip:      " << roundTrip << " (0 is perfect, 2 is disjoint)\n";
    if (map.GetOptions().solver == SolverKind::Exact)
    {
      std::cout << "Duality gap:     " << map.GetSummary().dualityGap << " (of the squared distance)\n";
    }
  }

  PairArguments m_Pair;
  std::string   m_Output;
  bool          m_Json{};
};
} // namespace

std::unique_ptr<Command>
MakeMapCommand()
{
  return std::make_unique<MapCommand>();
}
} // namespace itk::lot::cli
