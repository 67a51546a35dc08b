#include "base/OptionKinds.h"

#include <algorithm>

namespace itk::lot
{
std::vector<Option>
Declare(EvaluationOptions & options)
{
  // One list says which columns are categorical, for the baseline and for the fit.
  std::vector<Option> fit = Declare(options.fit);
  fit.erase(std::ranges::find_if(fit, [](const Option & option) { return option.name == "categorical"; }));
  return Join(
    {
      NumberOption("folds", "Folds of the cross-validation", options.folds, 2U, 1000U),
      TextOption("group-by", "Hold out each value of this column in turn, such as each site", options.groupBy),
      TextOption("site-column", "The column by which accuracy is broken down", options.siteColumn),
      TextOption("positive", "The label that sensitivity is for", options.positive),
      ListOption(
        "covariates", "The columns for the covariate baseline; without them there is none", options.covariates),
      CategoricalOption(options.categorical),
    },
    fit);
}

std::vector<Option>
Declare(ComparisonOptions & options)
{
  Option by = TextOption("by", "The column of groups, or of a continuous variable", options.by);
  by.isRequired = true;
  return Join(
    Join(
      {
        by,
        ListOption("contrast", "Two or more of its groups, with the controls last", options.contrast),
        TextOption("time", "A column of visits or times, to compare each subject's change over it", options.time),
        ListOption("adjust", "Covariates to adjust for", options.adjust),
        CategoricalOption(options.categorical),
        NumberOption("permutations", "Permutations for the tests", options.permutations, 19U, 100'000U),
        NumberOption(
          "cluster-p", "The one-sided p-value of a voxel at which clusters form", options.clusterP, 1e-6, 0.1),
        SeedOption(options.seed),
      },
      Declare(options.map)),
    Declare(options.storage));
}
} // namespace itk::lot
