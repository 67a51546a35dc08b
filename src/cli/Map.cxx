#include "cli/Command.h"

#include "cli/Json.h"
#include "cli/PairArguments.h"
#include "io/images/ImageFile.h"
#include "io/output/Program.h"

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
    m_Pair.Map([&](auto & filter, const Notes & notes, double seconds) {
      WriteTransportField(filter.GetOutput(), m_Output);
      const MapSummary & summary = filter.GetSummary();
      Json               json{ { "squared_distance", summary.squaredDistance },
                 { "distance", filter.GetDistance() },
                 { "total_ratio", filter.GetTotalRatio() },
                 { "round_trip", filter.ComputeRoundTripError() },
                 { "converged", true },
                 { "evaluations", summary.evaluations },
                 { "solve_seconds", seconds },
                 { "notes", notes } };
      const bool         isExact = filter.GetOptions().solver == SolverKind::Exact;
      json[isExact ? "duality_gap" : "marginal_error"] = isExact ? summary.dualityGap : summary.marginalError;
      Print(json);
      FlushStandardOutput();
    });
  }

private:
  void
  Print(const Json & summary) const
  {
    if (m_Json)
    {
      std::cout << ToString(summary, -1);
      return;
    }
    PrintNotes(summary["notes"]);
    std::cout << "Distance:        " << summary["distance"].get<double>() << " (in the units of the spacing)\n"
              << "Ratio of totals: " << summary["total_ratio"].get<double>() << " (target over template)\n"
              << "Round trip:      " << summary["round_trip"].get<double>() << " (0 is perfect, 2 is disjoint)\n";
    if (summary.contains("duality_gap"))
    {
      std::cout << "Duality gap:     " << summary["duality_gap"].get<double>() << " (of the squared distance)\n";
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
