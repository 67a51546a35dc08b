#include "base/OptionKinds.h"
#include "predict/Ensemble.h"
#include "predict/Rules.h"

namespace itk::lot
{
namespace
{
Option
SpreadOption(double & spread)
{
  return NumberOption("spread", "A factor on the model's standard deviations", spread, 0.0, 10.0);
}
} // namespace

std::vector<Option>
Declare(FitOptions & options)
{
  return Join(
    {
      NumberOrWordOption("templates", "Templates for each class", options.templates, 1U, 1000U, "auto"),
      NumberOrWordOption("components", "Components in each tangent plane", options.components, 1U, 1000U, "auto"),
      TextOption("outcome", "A column of numbers to predict, in place of the labels", options.outcome),
      ListOption("adjust", "Columns, such as age or site, whose effects are removed", options.adjust),
      ListOption("condition-on", "Further columns whose values a sample can be given", options.conditionOn),
      CategoricalOption(options.categorical),
      RuleOption(options.rule),
      ViewsOption(options.views),
      NumberOrWordOption(
        "shrinkage", "The rules' ridge, relative to the mean eigenvalue", options.shrinkage, 1e-6, 1e6, "auto"),
      SeedOption(options.seed),
    },
    Join(Declare(options.map), Declare(options.storage)));
}

std::vector<Option>
Declare(ClassifyOptions & options)
{
  return { NumberOption("false-alarm-rate",
                        "The share of ordinary images that may be flagged as atypical",
                        options.falseAlarmRate,
                        1e-6,
                        0.5),
           MemoryOption(options.memory) };
}

std::vector<Option>
Declare(SampleOptions & options)
{
  return { SeedOption(options.seed),
           SpreadOption(options.spread),
           ChoiceOption(
             "draw", "Like the cohort's scans, or the paper's plain draw", options.draw, { "natural", "gaussian" }),
           ListOption("given", "COLUMN=VALUE, for columns that were named at the fit", options.given) };
}

std::vector<Option>
Declare(VariationOptions & options)
{
  return { SeedOption(options.seed), SpreadOption(options.spread) };
}
} // namespace itk::lot
