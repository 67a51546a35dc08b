#include "study/Direction.h"

#include "base/Text.h"
#include "grid/Ceiling.h"

#include <iomanip>

namespace itk::lot
{
namespace
{
bool
HasGroupImages(const Design & design)
{
  return !design.groups.empty() && design.span.empty();
}

std::string
NameStep(const Design & design, const Contrast & contrast, int steps, double step)
{
  if (HasGroupImages(design))
  {
    const std::string & group = design.groups[steps < 0 ? contrast.from : contrast.to];
    return std::array<std::string, 3>{ "midway", group, "beyond " + group }.at(std::abs(steps));
  }
  if (design.span.empty())
  {
    return Text(design.column, ' ', std::setprecision(3), design.variable.mean() + steps * step);
  }
  return steps == 0 ? "mean" : Text(steps > 0 ? "+" : "", std::setprecision(3), steps * step, " x the effect");
}
} // namespace

void
FindDirection(const MapStore &     store,
              const TangentSpace & space,
              const RowStore &     vectors,
              const Design &       design,
              const LinearModel &  model,
              const Contrast &     contrast,
              Comparison &         result,
              const Execution &    execution)
{
  // The model's coefficient is the effect alone, whereas a covariance with scores would hold how subjects differ too.
  const Rows     all = AllRows(store.GetNumberOfRows());
  const double   step = design.groups.empty() ? std::sqrt(design.predictors.effects.cwiseAbs2().mean()) : 0.5;
  const MatrixXd coefficients = model.GetCoefficientWeights();
  const VectorXd toStep = step * coefficients * contrast.GetWeights(design);
  VectorXd toCentre = (coefficients * contrast.GetWeightsToBase(design)).array() + 1 / static_cast<double>(all.size());
  if (HasGroupImages(design))
  {
    toCentre += toStep;
  }
  const TangentVector direction{ Combine(vectors, all, toStep, execution) };
  const TangentVector centre{ Combine(vectors, all, toCentre, execution) };
  result.direction = space.ToVelocity(direction);
  result.directionGrowth = space.HasGrowth() ? space.ToGrowthRate(direction) : Raster();
  result.growthShare = 1 - space.SquaredLength({ result.direction.values }) / (space.SquaredLength(direction) + 1e-100);

  const bool     hasSeparateTotals = store.GetPreparation().UsesTotals() && !space.HoldsTotals();
  const VectorXd logTotals = ToEigen(store.GetTotals()).array().log();
  double         peak = 0;
  for (const Scale & scale : store.GetScales())
  {
    peak = std::max(peak, scale.peak / scale.total);
  }
  for (int steps = -2; steps <= 2; ++steps)
  {
    TangentVector vector = centre;
    vector.AddScaled(steps, direction);
    Density image = space.Exponential(vector, execution.Stage(1, 1));
    SpreadAbove(image, static_cast<float>(peak));
    image.total = hasSeparateTotals ? std::exp((toCentre + steps * toStep).dot(logTotals)) : image.total;
    result.images.push_back(ToImage(std::move(image)));
    result.imageNames.push_back(NameStep(design, contrast, steps, step));
  }
}
} // namespace itk::lot
