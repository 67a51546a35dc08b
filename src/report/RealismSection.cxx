#include "report/Pages.h"

#include "report/EvaluationWording.h"
#include "report/Svg.h"
#include "study/Realism.h"

namespace itk::lot
{
namespace
{
std::vector<std::string>
CompareMeasure(const std::string & name, const Realism::Pair & values)
{
  std::vector<std::string> row{ name };
  for (const std::vector<double> & side : values)
  {
    row.push_back(Text(
      Rounded(Quantile(side, 0.5)), " (", Rounded(Quantile(side, 0.1)), " to ", Rounded(Quantile(side, 0.9)), ')'));
  }
  return row;
}
} // namespace

Section
ShowRealism(const Realism & realism)
{
  TextTable table{ { "Median (10th to 90th percentile)",
                     Text(realism.totals[0].size(), " real scans"),
                     Text(realism.totals[1].size(), " samples") },
                   CompareMeasure("Total", realism.totals),
                   CompareMeasure("Peak", realism.peaks),
                   CompareMeasure(Text("Volume above ", 100 * Realism::VolumeLevel, "% of the peak"), realism.volumes),
                   CompareMeasure("Smoothness, as a full width at half maximum", realism.smoothness) };
  Section section{ "How real the samples are",
                   { "Lengths and volumes are in the images' physical units. Samples are drawn to have the real scans' "
                     "totals, peaks and volumes, so agreement in those is expected, and the tests below say more." } };
  if (const std::vector<double> & nearest = realism.nearest[1]; !nearest.empty())
  {
    table.push_back(CompareMeasure("Relative distance to the nearest training scan", realism.nearest));
    section.paragraphs.push_back(
      Text("A distance of 1 is how far a real scan typically lies from the nearest scan of another subject, and 0 is a "
           "copy. The sample that came nearest to a training scan lay at ",
           Rounded(ToEigen(nearest).minCoeff()),
           ". No distance makes samples anonymous."));
  }
  section.paragraphs.push_back(
    realism.heldOut == 0
      ? "There are too few subjects to test whether a classifier can tell samples from real scans."
      : Text("The model was fitted again to ",
             realism.refitted,
             " scans. A linear classifier on these measures, the grain and the voxels "
             "told its samples from ",
             realism.heldOut,
             " held-out real scans with an AUC of ",
             Interval(realism.auc, 1, 2),
             ". At 0.5 it cannot tell them apart, and at 1 it always can. A stronger classifier may do better."));
  section.tables.push_back(table);
  return section;
}
} // namespace itk::lot
