#include "statistics/Gaussian.h"

#include "statistics/LeastSquares.h"

#include ITK_EIGEN(QR)

namespace itk::lot
{
Gaussian
Gaussian::Given(const Rows & entries, const VectorXd & values) const
{
  if (entries.empty())
  {
    return *this;
  }
  const MatrixXd known = SelectRows(factor, entries);
  const MatrixXd gain = factor * FindRegressionWeights(known.transpose()).transpose();
  return { mean + gain * (values - SelectRows(mean, entries)), factor - gain * known };
}

Gaussian
FitGaussian(const MatrixXd & samples)
{
  // Starting from the first sample leaves a constant entry exactly constant.
  MatrixXd                 offsets = samples.rowwise() - samples.row(0);
  const Eigen::RowVectorXd shift = offsets.colwise().mean();
  offsets = (offsets.rowwise() - shift) / std::sqrt(samples.rows());

  // The triangle of a QR decomposition has the same covariance, and no longer lists the samples.
  const EigenIndex rank = std::min(offsets.rows(), offsets.cols());
  const MatrixXd   triangle = offsets.householderQr().matrixQR().topRows(rank).triangularView<Eigen::Upper>();
  return { (samples.row(0) + shift).transpose(), triangle.transpose() };
}
} // namespace itk::lot
