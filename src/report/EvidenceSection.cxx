#include "report/Pages.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "cohort/Labels.h"
#include "grid/Geometry.h"
#include "predict/Model.h"
#include "report/StatisticFigures.h"
#include "report/Svg.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
std::string
DescribeSource(Source source, const Model & model)
{
  const bool                                         hasGrowth = model.meanSpace.HasGrowth();
  const std::array<const char *, SourceNames.size()> descriptions{
    hasGrowth ? "How uptake moves and grows from the mean image" : "How uptake moves from the mean image",
    "The root of each voxel's uptake",
    "How steeply uptake rises in each direction",
    "How values are distributed, wherever they lie",
    "Total uptake",
    hasGrowth ? "Growth in one place" : "Uptake in one place",
    "Transport, voxels, edges and the histogram together"
  };
  return descriptions.at(static_cast<std::size_t>(source));
}

Figure
DrawLocalEvidence(const Model & model, const EnsembleMember & member)
{
  constexpr double leastPower = 1;
  constexpr double leastTop = 6;
  const LocalView  view(model.meanSpace, member.scale);
  // The signs are those of the last label, or of the number.
  const bool     hasSigns = model.labels.size() <= 2;
  const bool     turnsSigns = model.labels.size() == 2 && FindPositive(model.labels) == model.labels[0];
  const VectorXd powers = ToEigen(member.evidence).cwiseMax(0.0) / std::log(10.0);
  const VectorXd signs =
    hasSigns ? VectorXd(ToEigen(member.signs) * (turnsSigns ? -1 : 1)) : VectorXd::Ones(powers.size());
  std::vector<float>         overlay = view.ToVoxels(ToStd(powers.cwiseProduct(signs)));
  const std::vector<float> & mass = model.meanSpace.GetTemplate().mass;
  const double               background = 0.02 * Dot(mass.data(), mass.data(), mass.size());
  std::transform(overlay.begin(), overlay.end(), mass.begin(), overlay.begin(), [&](float power, float own) {
    return own > background ? power : 0;
  });
  std::ranges::replace_if(overlay, [](float power) { return std::abs(power) < leastPower; }, 0.0F);

  const Grid &      grid = model.preparation.grid;
  const std::string higher = model.PredictsNumbers() ? "with " + model.options.outcome
                                                     : "in " + model.labels[turnsSigns ? 0 : model.labels.size() - 1];
  StatisticMap      map{ ToImage(model.meanSpace.GetTemplate()), { grid, overlay }, "evidence, powers of ten" };
  map.title = Text("Local evidence", hasSigns ? " of more (red) or less (blue) uptake " + higher : "");
  map.notice = std::ranges::all_of(overlay, [](float power) { return power == 0; })
                 ? "No window has evidence of an effect."
                 : "This is not a test of significance.";
  map.leastTop = leastTop;
  return DrawPeakSlices(
    Text("local-evidence-", member.scale + 1),
    Text("Evidence in windows ",
         Rounded(view.GetWidth()),
         " mm wide, which have ",
         Percent(member.weight),
         " of the weight. Colour starts where an effect explains the training scans ten times better than none. ",
         hasSigns ? "Red is more uptake " + higher + ", and blue less. " : "",
         "This is not a test: among many windows, chance alone often reaches a power of 2. For p-values, use compare."),
    map);
}
} // namespace

Section
ShowEvidence(const Model & model)
{
  Section section{
    "What it uses",
    { "Each view predicts on its own, and is weighed by how well it explains the training scans. Where no "
      "view explains them, the weights stay near those before any scan was seen." }
  };
  TextTable table{ { "View", "Weight", "Looks at" } };
  for (const auto & [source, weight] : ListViewWeights(model.ensemble))
  {
    table.push_back({ NameSource(source), Percent(weight), DescribeSource(source, model) });
  }
  section.tables.push_back(table);
  if (!model.blend.rules.empty())
  {
    section.paragraphs.emplace_back("Their average is blended with other rules, which the model's description lists.");
  }
  for (const EnsembleMember & member : model.ensemble.members)
  {
    if (member.source == Source::Local)
    {
      section.figures.push_back(DrawLocalEvidence(model, member));
    }
  }
  return section;
}
} // namespace itk::lot
