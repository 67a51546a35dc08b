#include "base/OptionKinds.h"

namespace itk::lot
{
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
  };
}
} // namespace itk::lot
