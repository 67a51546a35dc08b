#include "predict/Model.h"

#include "base/Error.h"
#include "grid/Geometry.h"

#include <algorithm>
#include <iomanip>

namespace itk::lot
{
namespace
{
std::string
DescribeGrid(const Grid & grid)
{
  return Text("Grid: ",
              DescribeSize(grid),
              " voxels of ",
              grid.spacing[0],
              " x ",
              grid.spacing[1],
              grid.dimension == 3 ? Text(" x ", grid.spacing[2]) : "",
              '\n');
}

std::string
DescribePlanes(const Model & model)
{
  std::ostringstream table;
  table << "Plane  Images  Prior  Components  Explained  Label\n" << std::fixed;
  const std::vector<double> priors = model.GetPlanePriors();
  for (std::size_t index = 0; index < model.planes.size(); ++index)
  {
    const TangentPlane & plane = model.planes[index];
    const double         explained = plane.variances.empty() ? 0 : ToEigen(plane.variances).sum() / plane.totalVariance;
    table << std::setw(5) << index << std::setw(8) << plane.members << std::setprecision(3) << std::setw(7)
          << priors[index] << std::setw(12) << plane.variances.size() << std::setprecision(1) << std::setw(10)
          << 100 * explained << "%  " << (model.IsLabelled() ? model.labels[plane.classIndex] : "(none)") << '\n';
  }
  return table.str();
}

std::string
DescribeEnsemble(const Model & model)
{
  if (!model.ensemble.IsFitted())
  {
    return "";
  }
  std::string text = Text("\nViews",
                          model.PredictsNumbers() ? " that predict " + model.options.outcome : "",
                          ", weighed by their evidence:\n");
  for (const auto & [source, weight] : ListViewWeights(model.ensemble))
  {
    text += Text("  ", NameSource(source), ", ", Percent(weight), '\n');
  }
  return text;
}

std::string
DescribeBlend(const Model & model)
{
  const Blend & blend = model.blend;
  if (model.labels.size() < 2)
  {
    return "";
  }
  std::string text = blend.isCalibrated ? Text("\nRules, calibrated on held-out subjects (",
                                               Percent(blend.innerAccuracy),
                                               " of those right, which flatters):\n")
                                        : "\nRules, fixed and uncalibrated, since a class has too few real subjects:\n";
  if (blend.ensembleWeight > 0)
  {
    text += Text("  the views' average, weight ", std::setprecision(3), blend.ensembleWeight, '\n');
  }
  for (const auto & rule : blend.rules)
  {
    text += Text("  ", rule->Describe(), ", weight ", std::setprecision(3), rule->GetState().weight, '\n');
  }
  return blend.rules.empty() && blend.ensembleWeight == 0 ? text + "  none did better than the priors\n" : text;
}

std::string
DescribeSynthesis(const Model & model)
{
  const NoiseModel & noise = model.noise;
  if (noise.scans == 0)
  {
    return "";
  }
  std::vector<std::string> columns;
  for (const Covariate & covariate : model.conditions.covariates)
  {
    columns.push_back(covariate.column);
  }
  return Text(std::setprecision(3),
              "\nNoise, as standard deviations, from ",
              noise.scans,
              " held-out scans:\n  a shift of ",
              noise.shift,
              " and a strain of ",
              noise.strain,
              "\n  a displacement of ",
              noise.displacement.deviation,
              " over a length of ",
              noise.displacement.length,
              "\n  a log growth of ",
              noise.logGrowth.deviation,
              " over a length of ",
              noise.logGrowth.length,
              '\n',
              columns.empty() ? "" : "Samples can be given " + JoinTexts(columns, ", ") + ".\n");
}

std::string
DescribePreparation(const Preparation & preparation)
{
  return Text("\nPreparation:\n",
              ToText(preparation.options, "  "),
              preparation.target.isStandard
                ? Text("  in the space of ", preparation.target.images.size(), " given templates\n")
                : "",
              preparation.region.empty() ? "" : "  within the region where all training scans had data\n",
              preparation.mask.empty() ? "" : "  within a mask\n",
              preparation.referenceRegion.empty() ? "" : "  scaled to a reference region\n",
              preparation.resolution > 0 ? Text("  smoothed to a resolution of ", preparation.resolution, '\n') : "");
}
} // namespace

std::vector<std::pair<Source, double>>
ListViewWeights(const Ensemble & ensemble)
{
  std::map<Source, double> sums;
  for (const EnsembleMember & member : ensemble.members)
  {
    sums[member.source] += member.weight;
  }
  std::vector<std::pair<Source, double>> weights(sums.begin(), sums.end());
  std::ranges::stable_sort(weights,
                           [](const auto & first, const auto & second) { return first.second > second.second; });
  return weights;
}

std::string
DescribeChoices(const Model & model)
{
  return DescribePlanes(model) + DescribeEnsemble(model) + DescribeBlend(model);
}

std::string
Describe(const Model & model)
{
  FitOptions   options = model.options;
  const double reach = model.meanSpace.GetOptions().reach;
  return Text(DescribeGrid(model.preparation.grid),
              reach == NoReach ? "Transport: balanced\n" : Text("Transport: with growth, at a reach of ", reach, '\n'),
              '\n',
              DescribeChoices(model),
              DescribeSynthesis(model),
              "\nAtypical images are flagged at a false-alarm rate of ",
              Percent(model.typicality.FalseAlarmRate(ClassifyOptions().falseAlarmRate)),
              ".\n\nOptions:\n",
              ListSettings(KeepThoseAffectingResults(Declare(options)), "  "),
              DescribePreparation(model.preparation));
}
} // namespace itk::lot
