#include "transport/OptionKinds.h"

#include <limits>

namespace itk::lot
{
namespace
{
Option
SeedOption(unsigned int & seed)
{
  return NumberOption("seed", "The seed of the random numbers", seed, 0U, std::numeric_limits<unsigned int>::max());
}
} // namespace

std::vector<Option>
Declare(FitOptions & options)
{
  return Join(
    {
      NumberOption("templates", "Templates for each class", options.templates, 1U, 1000U),
      NumberOrWordOption("components", "Components in each tangent plane", options.components, 1U, 1000U, "auto"),
      ChoiceOption("rule", "How images are classified", options.rule, { "tangent", "image" }),
      SeedOption(options.seed),
    },
    Declare(options.map));
}

std::vector<Option>
Declare(SampleOptions & options)
{
  return { SeedOption(options.seed) };
}
} // namespace itk::lot
