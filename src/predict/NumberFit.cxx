#include "predict/NumberFit.h"

#include "base/Error.h"
#include "predict/EnsembleFit.h"

namespace itk::lot
{
namespace
{
/** Clinical scores often crowd at one end. If these do, the root of the distance from that end is worth a try. */
std::vector<OutcomeScale>
ListScales(const VectorXd & numbers)
{
  constexpr double     leastSkewness = 0.5;
  const Eigen::ArrayXd offsets = numbers.array() - numbers.mean();
  const double         skewness = offsets.cube().mean() / std::pow(offsets.square().mean(), 1.5);
  if (std::abs(skewness) < leastSkewness)
  {
    return { OutcomeScale() };
  }
  return { OutcomeScale(),
           skewness > 0 ? OutcomeScale{ 1, numbers.minCoeff() } : OutcomeScale{ -1, numbers.maxCoeff() } };
}
} // namespace

void
CheckNumbers(const FoldSource & folds, const std::string & column)
{
  const VectorXd & numbers = folds.GetOutcome().numbers;
  if (folds.MakeInnerFolds().empty())
  {
    Fail("to predict ", column, " takes at least four real subjects");
  }
  if (numbers.minCoeff() == numbers.maxCoeff())
  {
    Fail("every training scan has the same ", column, ", so there is nothing to predict");
  }
}

void
FitNumbers(Model & model, const RowStore & descriptors, const FoldSource & folds, const Execution & execution)
{
  const VectorXd &                numbers = folds.GetOutcome().numbers;
  const std::vector<OutcomeScale> scales = ListScales(numbers);
  double                          leastError = std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < scales.size(); ++index)
  {
    OutcomeScale         scale = scales[index];
    const VectorXd       targets = numbers.unaryExpr([&](double number) { return scale.ToTarget(number); });
    const FittedEnsemble fitted = FitEnsemble(model, descriptors, folds, targets, execution.Step(index, scales.size()));
    const VectorXd       heldOut = fitted.departures.col(0).array() + fitted.ensemble.means[0];
    scale.variance = (heldOut - SelectRows(targets, fitted.rows)).cwiseAbs2().mean();

    const VectorXd predictions = heldOut.unaryExpr([&](double target) { return scale.ToNumber(target); });
    const VectorXd truth = SelectRows(numbers, fitted.rows);
    if (const double error = fitted.rowWeights.dot((predictions - truth).cwiseAbs2()); index == 0 || error < leastError)
    {
      leastError = error;
      model.ensemble = fitted.ensemble;
      model.scale = scale;
      model.interval = FitPredictionInterval(predictions, truth, std::lround(fitted.rowWeights.sum()));
    }
  }
}
} // namespace itk::lot
