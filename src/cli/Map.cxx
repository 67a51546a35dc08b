#include "cli/Command.h"

#include "cli/Progress.h"
#include "io/ImageFile.h"
#include "transport/Error.h"

#include "itkOptimalTransportMapFilter.h"

#include <nlohmann/json.hpp>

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
    arguments.Require("TEMPLATE", m_Template, "The image whose mass is moved");
    arguments.Require("TARGET", m_Target, "The image that it is moved onto");
    arguments.Require("-o,--output", m_Output, "The displacement field to write");
    arguments.Allow("--json", m_Json, "Print the summary as JSON");
    arguments.Allow(lot::Declare(m_Options), "Solver");
  }

  void
  Run() override
  {
    CheckImageFormat(m_Output, true);
    CheckOutputFile(m_Output, { m_Template, m_Target });
    const Raster reference = ReadImage(m_Template);
    const Raster target = ReadImage(m_Target);
    if (reference.grid.dimension != target.grid.dimension)
    {
      Fail(m_Template, " is ", reference.grid.dimension, "D, but ", m_Target, " is ", target.grid.dimension, "D");
    }
    WithDimension(reference.grid.dimension, [&](auto dimension) { Map<Image<float, dimension>>(reference, target); });
  }

private:
  template <typename TImage>
  void
  Map(const Raster & reference, const Raster & target) const
  {
    const auto start = std::chrono::steady_clock::now();
    const auto filter = OptimalTransportMapFilter<TImage>::New();
    filter->SetTemplateImage(ToItkImage<TImage>(reference));
    filter->SetTargetImage(ToItkImage<TImage>(target));
    filter->SetOptions(m_Options);
    Concerning(Text("from ", m_Template, " to ", m_Target), [&] { UpdateWithProgress(*filter, "Mapping"); });
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    WriteField(ToRaster(*filter->GetOutput()), m_Output);

    const MapSummary & summary = filter->GetSummary();
    Print({ { "squared_distance", summary.squaredDistance },
            { "distance", filter->GetDistance() },
            { "total_ratio", filter->GetTotalRatio() },
            { "round_trip", filter->ComputeRoundTripError() },
            { "converged", true },
            { "evaluations", summary.evaluations },
            m_Options.solver == SolverKind::Exact ? nlohmann::ordered_json{ "duality_gap", summary.dualityGap }
                                                  : nlohmann::ordered_json{ "marginal_error", summary.marginalError },
            { "solve_seconds", seconds.count() } });
  }

  void
  Print(const nlohmann::ordered_json & summary) const
  {
    if (m_Json)
    {
      std::cout << summary << std::endl;
      return;
    }
    std::cout << "Distance:        " << summary["distance"].get<double>() << " (in the units of the spacing)\n"
              << "Ratio of totals: " << summary["total_ratio"].get<double>() << " (target over template)\n"
              << "Round trip:      " << summary["round_trip"].get<double>() << " (0 is perfect, 2 is disjoint)\n";
    if (summary.contains("duality_gap"))
    {
      std::cout << "Duality gap:     " << summary["duality_gap"].get<double>() << " (of the squared distance)\n";
    }
  }

  std::string m_Template;
  std::string m_Target;
  std::string m_Output;
  bool        m_Json{};
  MapOptions  m_Options;
};
} // namespace

std::unique_ptr<Command>
MakeMapCommand()
{
  return std::make_unique<MapCommand>();
}
} // namespace itk::lot::cli
