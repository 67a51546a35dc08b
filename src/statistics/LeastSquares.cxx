#include "statistics/LeastSquares.h"

#include ITK_EIGEN(QR)

namespace itk::lot
{
namespace
{
/** Columns in any units must count alike when the rank is judged. */
VectorXd
FindUnitScales(const MatrixXd & design)
{
  return design.colwise().norm().unaryExpr([](double norm) { return norm > 0 ? 1 / norm : 0; });
}
} // namespace

MatrixXd
SolveLeastSquares(const MatrixXd & design, const MatrixXd & values)
{
  const VectorXd                                   scales = FindUnitScales(design);
  Eigen::CompleteOrthogonalDecomposition<MatrixXd> decomposition;
  decomposition.setThreshold(1e-8);
  return scales.asDiagonal() * decomposition.compute(design * scales.asDiagonal()).solve(values);
}

MatrixXd
FindRegressionWeights(const MatrixXd & design)
{
  const VectorXd scales = FindUnitScales(design);
  const MatrixXd unit = design * scales.asDiagonal();
  if (!(scales.maxCoeff() > 0))
  {
    return unit.transpose();
  }
  return scales.asDiagonal() * SolveLeastSquares(unit.transpose() * unit, unit.transpose());
}

MatrixXd
Orthonormalise(const MatrixXd & columns)
{
  MatrixXd basis(columns.rows(), 0);
  for (EigenIndex column = 0; column < columns.cols(); ++column)
  {
    const VectorXd rest = columns.col(column) - basis * (basis.transpose() * columns.col(column));
    if (rest.norm() > 1e-7 * std::max(1.0, columns.col(column).norm()))
    {
      basis.conservativeResize(Eigen::NoChange, basis.cols() + 1);
      basis.rightCols(1) = rest.normalized();
    }
  }
  return basis;
}

VectorXd
FitRidge(const MatrixXd & data, const VectorXd & targets)
{
  const Rotated rotated(data);
  VectorXd      best = VectorXd::Zero(data.cols());
  double        leastError = std::numeric_limits<double>::infinity();
  for (const double shrinkage : { 100.0, 10.0, 1.0, 0.1, 0.01 })
  {
    const VectorXd inverses = (rotated.axes.values.array().max(0.0) + shrinkage * rotated.meanEigenvalue).inverse();
    const VectorXd weights = inverses.cwiseProduct(rotated.scores.transpose() * targets);
    // Centring has already used up a part of each row.
    const VectorXd free = 1 - 1 / static_cast<double>(data.rows()) - (rotated.scores.cwiseAbs2() * inverses).array();
    const double   error = (targets - rotated.scores * weights).cwiseQuotient(free.cwiseMax(1e-9)).squaredNorm();
    if (error < leastError)
    {
      leastError = error;
      best = rotated.axes.vectors * weights;
    }
  }
  return best;
}
} // namespace itk::lot
