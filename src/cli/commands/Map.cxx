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
    arguments.Allow(
      "--growth", m_Growth, "An image to write, of the factor on each voxel of the template before it moves");
    arguments.Allow("--new", m_NewMass, "An image to write, of the mass that is added after the template has moved");
    arguments.Allow("--json", m_Json, "Print the summary as JSON");
  }

  void
  Run() override
  {
    const std::array<std::string, 2> images{ m_Growth, m_NewMass };
    OutputPlan                       outputs(m_Pair.ListInputs());
    CheckImageFormat(m_Output);
    outputs.AddFile(m_Output);
    for (const std::string & path : images)
    {
      if (!path.empty())
      {
        CheckImageFormat(path);
        outputs.AddFile(path);
      }
    }
    const auto map = m_Pair.Map();
    map->WriteField(m_Output);
    for (unsigned int row = 0; row < images.size(); ++row)
    {
      if (!images[row].empty())
      {
        WriteImage(map->GetGrowthImages()->LoadRaster(row), images[row]);
      }
    }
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
    if (map.GetSummary().reach != NoReach)
    {
      std::cout << "Reach:           " << map.GetSummary().reach << " (the distance counts growth too)\n";
    }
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
  std::string   m_Growth;
  std::string   m_NewMass;
  bool          m_Json{};
};
} // namespace

std::unique_ptr<Command>
MakeMapCommand()
{
  return std::make_unique<MapCommand>();
}
} // namespace itk::lot::cli
