#include "statistics/Discriminants.h"

#include ITK_EIGEN(Cholesky)

namespace itk::lot
{
MatrixXd
FitSharedCovariance(const MatrixXd & points, const Grouping & classes, const Rows & training, double shrinkage)
{
  const MatrixXd data = SelectRows(points, training);
  const MatrixXd indicators = Indicators(classes, training);
  const MatrixXd means =
    indicators.colwise().sum().cwiseMax(1.0).cwiseInverse().asDiagonal() * indicators.transpose() * data;
  const MatrixXd residuals = data - indicators * means;
  const MatrixXd offsets = means.rowwise() - means.colwise().mean();

  MatrixXd     covariance = residuals.transpose() * residuals / data.rows();
  const double variance = std::max(covariance.trace(), 1e-6 * offsets.squaredNorm() + 1e-100);
  covariance.diagonal().array() += shrinkage * variance / static_cast<double>(std::max<EigenIndex>(1, data.cols()));
  MatrixXd weights(data.cols() + 1, means.rows());
  weights.topRows(data.cols()) = covariance.llt().solve(offsets.transpose());
  const VectorXd separations = (offsets * weights.topRows(data.cols())).diagonal();
  weights.bottomRows(1) = -separations.transpose() / 2 - means.colwise().mean() * weights.topRows(data.cols());
  return weights / (2 * separations.mean() + 1e-100);
}

MatrixXd
FitKernelRidge(MatrixXd kernel, const Grouping & classes, double shrinkage)
{
  const MatrixXd indicators = Indicators(classes, AllRows(classes.ofRow.size()));
  const auto     count = static_cast<double>(classes.count);
  // A larger ridge for the rows of a larger class weights all classes alike.
  kernel.diagonal() +=
    shrinkage * count / static_cast<double>(kernel.rows()) * indicators * indicators.colwise().sum().transpose();
  return Eigen::LLT<Eigen::Ref<MatrixXd>>(kernel).solve((indicators.array() - 1 / count).matrix());
}
} // namespace itk::lot
