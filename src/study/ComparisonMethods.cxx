#include "study/ComparisonMethods.h"

#include "base/Text.h"

#include <iomanip>

namespace itk::lot
{
namespace
{
std::string
DescribeLayout(const Design & design, Layout layout)
{
  switch (layout)
  {
    case Layout::WithinSubjects:
      return "Each subject was its own control, and subjects were the units of inference.";
    case Layout::WithinFewSubjects:
      return "Each subject was its own control, and scans were the units of inference, so the results hold for these "
             "subjects alone.";
    case Layout::Slopes:
      return Text("What was modelled was each subject's change ", design.span, '.');
    default:
      return design.predictors.subjects.count < design.cohort.size() ? "Each subject's scans were averaged."
                                                                     : "Each subject had one scan.";
  }
}
} // namespace

std::vector<std::string>
DescribeMethods(const Comparison &        comparison,
                const Design &            design,
                Layout                    layout,
                const ComparisonOptions & options,
                const TangentSpace &      space)
{
  const bool isF = design.groups.size() > 2;
  return {
    Text("At each voxel whose mean was at least 5% of the typical one, the effect of ",
         design.column,
         " on uptake was tested in a linear model",
         options.adjust.empty() ? "" : " adjusted for " + JoinTexts(options.adjust, ", "),
         ", with a heteroscedasticity-consistent ",
         isF ? "F" : "two-sided t",
         " statistic."),
    DescribeLayout(design, layout),
    Text("Clusters were formed from voxels that shared a face, at ",
         isF ? "F" : "|t|",
         " > ",
         std::setprecision(3),
         comparison.clusterThreshold,
         ", and were tested by their mass (Bullmore et al., 1999)."),
    Text("Family-wise p-values came from the maximum over the image (Nichols and Holmes, 2002) in ",
         options.permutations,
         " permutations of the residuals (Freedman and Lane, 1983) and in as many changes of their signs, and the "
         "larger was kept."),
    Text("Each scan was also represented by its ",
         space.HasGrowth() ? Text("unbalanced optimal transport map, at a reach of ",
                                  std::setprecision(3),
                                  space.GetOptions().reach,
                                  " mm,")
                           : "optimal transport map",
         " from the mean image (Park and Thorpe, 2018",
         space.HasGrowth() ? "; Cai et al., 2022)." : ")."),
    Text("The maps gave one global test. Their ",
         space.HasGrowth()
           ? "growth and displacement were tested in the same way as uptake, with Bonferroni's correction for the two,"
           : "displacement was tested in the same way as uptake,",
         " and counted only if uptake differed."),
    "Effects and their 95% intervals are means over clusters that were chosen for them, and so are overestimates."
  };
}
} // namespace itk::lot
