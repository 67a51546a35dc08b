#include "base/OptionKinds.h"

namespace itk::lot
{
namespace
{
Option
ReachOption(double & reach)
{
  const std::string range = "none, auto, or a positive length";
  const auto        get = [&reach]() -> std::string {
    if (reach == NoReach || reach == AutoReach)
    {
      return reach == NoReach ? "none" : "auto";
    }
    return FormatNumber(reach);
  };
  const auto set = [&reach, range](const std::string & text) {
    if (text == "none" || text == "auto")
    {
      reach = text == "none" ? NoReach : AutoReach;
      return;
    }
    const double length = ParseNumber<double>(text).value_or(0);
    if (!(length > 0))
    {
      Fail("--reach must be ", range, ", not ", text);
    }
    reach = length;
  };
  return { "reach", "The distance beyond which uptake grows or fades rather than moves", range, get, set };
}
} // namespace

std::vector<Option>
Declare(MapOptions & options)
{
  return {
    ChoiceOption("solver",
                 "Debiased entropic maps, or the optimal plan of the linear program",
                 options.solver,
                 { "smooth", "exact" }),
    NumberOption(
      "blur", "The smooth solver's epsilon, in units of the in-plane voxel side squared", options.blur, 1.0, 1e9),
    NumberOption(
      "tolerance", "The share of the mass that the smooth solver may leave misplaced", options.tolerance, 1e-5, 0.1),
    NumberOption("max-evaluations",
                 "Evaluations on one level after which the smooth solver gives up",
                 options.maximumEvaluations,
                 1U,
                 1'000'000U),
    ReachOption(options.reach),
  };
}
} // namespace itk::lot
