#include "statistics/JointTest.h"

#include "statistics/LeastSquares.h"

#include ITK_EIGEN(Cholesky)

namespace itk::lot
{
namespace
{
/** Takes the covariates out of rearranged rows, and gives them the inner products that whitening them afresh would.
 * Without that, unequal spreads would bias the observed statistic alone. The update is Woodbury's. */
MatrixXd
WhitenAgain(MatrixXd rows, const MatrixXd & nuisance)
{
  const MatrixXd removed = nuisance.transpose() * rows;
  rows.noalias() -= nuisance * removed;
  const MatrixXd left = MatrixXd::Identity(removed.rows(), removed.rows()) - removed * removed.transpose();
  return JoinColumns(rows, rows * left.llt().matrixL().solve(removed).transpose());
}
} // namespace

double
TestJointly(const LinearModel &  model,
            const Relabellings & relabellings,
            const MatrixXd &     data,
            const Execution &    execution)
{
  const Rotated  rotated(model.Residuals(data));
  const MatrixXd white =
    rotated.scores * (rotated.axes.values.array().max(0.0) + rotated.meanEigenvalue).rsqrt().matrix().asDiagonal();
  const MatrixXd &    effects = model.GetEffects();
  std::vector<double> statistics(relabellings.GetCount());
  execution.ForEachItem(statistics.size(), [&](std::size_t index, const Execution &) {
    const Relabelling relabelling = relabellings.Draw(index);
    const MatrixXd    rows =
      WhitenAgain(relabelling.signs.asDiagonal() * SelectRows(white, relabelling.order), model.GetNuisance());
    const MatrixXd explained = effects.transpose() * rows;
    statistics[index] = explained.squaredNorm() /
                        (model.GetVarianceWeights().dot((rows - effects * explained).rowwise().squaredNorm()) + 1e-100);
  });
  return Relabellings::Distribution(relabellings, statistics).FindP(statistics[0]);
}
} // namespace itk::lot
