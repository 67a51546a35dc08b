#include "predict/Model.h"

#include "base/Error.h"

#include <algorithm>
#include <ranges>

namespace itk::lot
{
namespace
{
void
Require(bool condition, const char * part)
{
  if (!condition)
  {
    Fail("the model is inconsistent in its ", part);
  }
}

bool
IsDensity(const Density & density)
{
  const auto mass = Eigen::VectorXf::Map(density.mass.data(), Count(density.mass));
  return density.mass.size() == CountVoxels(density.grid.size) && mass.minCoeff() >= 0 &&
         std::abs(mass.cast<double>().sum() - 1) < 1e-3 && density.total > 0;
}

void
CheckPreparation(const Preparation & preparation)
{
  for (const std::vector<float> * weights : { &preparation.region, &preparation.mask, &preparation.referenceRegion })
  {
    Require(weights->empty() || weights->size() == CountVoxels(preparation.grid.size), "masks");
  }
  const Alignment              align = preparation.options.align;
  const std::vector<Density> & targets = preparation.target.images;
  Require(!preparation.Registers() ||
            (!targets.empty() && std::ranges::all_of(targets,
                                                     [&](const Density & target) {
                                                       return IsDensity(target) &&
                                                              target.grid.dimension == preparation.grid.dimension &&
                                                              target.grid.size == targets[0].grid.size;
                                                     })),
          "registration target");
  Require(align != Alignment::Moments || *std::ranges::min_element(preparation.spreads) > 0, "spreads");
}

void
CheckPlanes(const Model & model)
{
  Require(!model.labels.empty() && !model.planes.empty(), "labels or planes");
  Require(std::ranges::all_of(model.planeOfRow, [&](std::size_t plane) { return plane < model.planes.size(); }),
          "members");
  const std::vector<Rows> members = SplitByGroup(model.planeOfRow, model.planes.size());
  for (std::size_t index = 0; index < members.size(); ++index)
  {
    const TangentPlane & plane = model.planes[index];
    Require(plane.mean.values.size() == plane.space.GetLength(), "means");
    Require(plane.directions.size() == plane.variances.size() * plane.mean.values.size() &&
              plane.totalSlopes.size() == plane.variances.size(),
            "components");
    Require(plane.noise > 0 && (ToEigen(plane.variances).array() > plane.noise).all(), "variances");
    Require(plane.classIndex < model.labels.size() && plane.members > 0 && plane.members == members[index].size(),
            "members");
  }
  Require(ToEigen(model.GetClassPriors()).minCoeff() > 0, "classes");
}

void
CheckViews(const Model & model)
{
  const Describer describer(model.meanSpace, model.viewsKeepTotals);
  for (std::size_t index = 0; index < (model.ensemble.IsFitted() ? NumberOfViews : NumberOfSpatialViews); ++index)
  {
    const View &     view = model.views[index];
    const MatrixXd & coordinates = view.training.coordinates;
    Require(view.mean.size() == describer.GetLength(static_cast<ViewKind>(index)) && coordinates.cols() > 0 &&
              coordinates.cols() <= 1000 && view.directions.size() == (coordinates.cols() - 1) * view.mean.size(),
            "views");
    Require(coordinates.rows() == Count(model.planeOfRow) && view.training.residuals.size() == coordinates.rows(),
            "coordinates");
    Require(view.slopes.rows() == Count(model.adjustment.means) &&
              (view.slopes.rows() == 0 || view.slopes.cols() == coordinates.cols()),
            "adjustment");
  }
}

void
CheckTypicality(const Model & model)
{
  const Typicality & typicality = model.typicality;
  Require(typicality.centres.size() == NumberOfSpatialViews && typicality.spreads.size() == NumberOfSpatialViews &&
            typicality.strays <= typicality.strangeness.size() && !typicality.rows.empty() &&
            typicality.rows.size() == typicality.strangeness.size() &&
            *std::ranges::max_element(typicality.rows) < model.planeOfRow.size(),
          "typicality");
}

void
CheckAdjustment(const Adjustment & adjustment)
{
  std::size_t columns = 0;
  for (const Covariate & covariate : adjustment.covariates)
  {
    columns += std::max<std::size_t>(1, covariate.levels.size());
  }
  Require(columns == adjustment.means.size(), "covariates");
}

void
CheckTraits(const TangentPlane & plane, const Adjustment & conditions)
{
  const Traits &   traits = plane.traits;
  const EigenIndex length = traits.distribution.mean.size();
  Require(traits.IsFitted() ? length == Count(conditions.means) + Count(plane.variances) + Appearance::Length
                            : conditions.means.empty(),
          "traits");
  Require(traits.distribution.factor.rows() == length && traits.lowest.size() == length &&
            traits.highest.size() == length && traits.distribution.mean.allFinite() &&
            traits.distribution.factor.allFinite() && traits.lowest.allFinite() && traits.highest.allFinite() &&
            traits.effects.size() == conditions.means.size() * plane.mean.values.size(),
          "traits");
}

void
CheckNoise(const NoiseModel & noise)
{
  for (const double value : { noise.shift,
                              noise.strain,
                              noise.displacement.deviation,
                              noise.displacement.length,
                              noise.logGrowth.deviation,
                              noise.logGrowth.length })
  {
    constexpr double largest = 1e9;
    Require(value >= 0 && value < largest, "noise");
  }
}

void
CheckControls(const Controls & controls, const Model & model)
{
  if (controls.widths.empty())
  {
    return;
  }
  const auto arePositive = [](const auto & values) {
    return std::all_of(values.begin(), values.end(), [](double value) { return value > 0 && std::isfinite(value); });
  };
  const Grid &      grid = model.preparation.grid;
  const std::size_t blocks = CountVoxels(CountBlocks(grid.size, ControlGrid::ChooseBlock(grid)));
  const std::size_t columns = model.adjustment.means.size();
  Require(controls.centres.size() == columns && controls.extents.size() == columns &&
            controls.coefficients.size() == (columns + 1) * blocks &&
            controls.covariance.rows() == Count(controls.centres) + 1 &&
            controls.covariance.cols() == controls.covariance.rows(),
          "controls' means");
  Require(controls.spreads.size() == controls.widths.size() * blocks &&
            controls.gains.size() == controls.widths.size() && arePositive(controls.widths) &&
            arePositive(controls.spreads) && arePositive(controls.gains),
          "controls' spreads");
  Require(!controls.peaks.empty() && controls.weights.size() == controls.peaks.size() &&
            arePositive(controls.weights) && ToEigen(controls.weights).maxCoeff() <= 1 &&
            std::ranges::is_sorted(std::views::reverse(controls.peaks)),
          "controls' peaks");
}
} // namespace

void
CheckTemplate(const Density & density)
{
  Require(IsDensity(density), "templates");
}

void
CheckConsistency(const Model & model)
{
  CheckPreparation(model.preparation);
  CheckPlanes(model);
  CheckAdjustment(model.adjustment);
  CheckAdjustment(model.conditions);
  CheckNoise(model.noise);
  for (const TangentPlane & plane : model.planes)
  {
    CheckTraits(plane, model.conditions);
  }
  CheckViews(model);
  CheckTypicality(model);
  Require(model.controls.empty() || model.controls.size() == model.labels.size(), "controls");
  for (const Controls & controls : model.controls)
  {
    CheckControls(controls, model);
  }
  Require(model.ensemble.IsFitted() ? model.ensemble.Suits(model) : !model.PredictsNumbers(), "ensemble");
  Require(model.interval.floor <= model.interval.ceiling, "intervals");
  Require(model.blend.bias.size() == model.labels.size(), "bias");
  for (const auto & rule : model.blend.rules)
  {
    Require(static_cast<std::size_t>(rule->GetState().view) < NumberOfSpatialViews && rule->Suits(model), "rules");
  }
}
} // namespace itk::lot
