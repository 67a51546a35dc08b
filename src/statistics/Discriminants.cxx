#include "statistics/Discriminants.h"

#include ITK_EIGEN(Cholesky)

namespace itk::lot
{
namespace
{
/** One row for each training row, with a one in the column of its class. */
Matrix
Indicators(const Grouping & classes, const Rows & training)
{
  return Matrix::NullaryExpr(Count(training), static_cast<Index>(classes.count), [&](Index row, Index column) {
    return static_cast<Index>(classes.ofRow[training[row]]) == column ? 1.0 : 0.0;
  });
}
} // namespace

Matrix
FitSharedCovariance(const Matrix & points, const Grouping & classes, const Rows & training, double shrinkage)
{
  const Matrix data = SelectRows(points, training);
  const Matrix indicators = Indicators(classes, training);
  const Matrix means =
    indicators.colwise().sum().cwiseMax(1.0).cwiseInverse().asDiagonal() * indicators.transpose() * data;
  const Matrix residuals = data - indicators * means;
  const Matrix offsets = means.rowwise() - means.colwise().mean();

  Matrix       covariance = residuals.transpose() * residuals / data.rows();
  const double variance = std::max(covariance.trace(), 1e-6 * offsets.squaredNorm() + 1e-100);
  covariance.diagonal().array() += shrinkage * variance / static_cast<double>(std::max<Index>(1, data.cols()));
  Matrix weights(data.cols() + 1, means.rows());
  weights.topRows(data.cols()) = covariance.llt().solve(offsets.transpose());
  const Vector separations = (offsets * weights.topRows(data.cols())).diagonal();
  weights.bottomRows(1) = -separations.transpose() / 2 - means.colwise().mean() * weights.topRows(data.cols());
  return weights / (2 * separations.mean() + 1e-100);
}

Matrix
FitKernelRidge(Matrix kernel, const Grouping & classes, double shrinkage)
{
  const Matrix indicators = Indicators(classes, AllRows(classes.ofRow.size()));
  const auto   count = static_cast<double>(classes.count);
  // A larger ridge for the rows of a larger class weights all classes alike.
  kernel.diagonal() +=
    shrinkage * count / static_cast<double>(kernel.rows()) * indicators * indicators.colwise().sum().transpose();
  return Eigen::LLT<Eigen::Ref<Matrix>>(kernel).solve((indicators.array() - 1 / count).matrix());
}
} // namespace itk::lot
