#include "transport/OptionKinds.h"

namespace itk::lot
{
Option
FindOption(const std::vector<Option> & options, const std::string & name)
{
  std::vector<std::string> names;
  for (const Option & option : options)
  {
    if (option.name == name)
    {
      return option;
    }
    names.push_back(option.name);
  }
  Fail("there is no option ", name, "; the options are ", JoinTexts(names, ", "));
}

std::vector<Option>
KeepThoseAffectingResults(std::vector<Option> options)
{
  options.erase(
    std::remove_if(options.begin(), options.end(), [](const Option & option) { return !option.affectsResult; }),
    options.end());
  return options;
}

std::string
ListSettings(const std::vector<Option> & options, const std::string & indent)
{
  std::string text;
  for (const Option & option : options)
  {
    std::string value = option.get();
    std::replace(value.begin(), value.end(), '\n', '\t');
    text += Text(indent, option.name, ": ", value, '\n');
  }
  return text;
}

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
