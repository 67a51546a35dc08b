#include "statistics/Ppca.h"

#include "statistics/Random.h"

#include ITK_EIGEN(Eigenvalues)
#include ITK_EIGEN(QR)

#include <algorithm>

namespace itk::lot
{
namespace
{
Eigenpairs
SolveWhole(const MatrixXd & symmetric, EigenIndex count)
{
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(symmetric);
  return { solver.eigenvalues().tail(count).reverse(), solver.eigenvectors().rightCols(count).rowwise().reverse() };
}

/** Halko, Martinsson and Tropp (2011), from a fixed random start. */
Eigenpairs
SolveInSubspace(const MatrixXd & symmetric, EigenIndex count, EigenIndex width)
{
  Random   random(0, 0);
  MatrixXd basis = MatrixXd::NullaryExpr(symmetric.rows(), width, [&] { return random.Uniform() - 0.5; });
  for (int iteration = 0; iteration < 4; ++iteration)
  {
    basis = Eigen::HouseholderQR<MatrixXd>(symmetric * basis).householderQ() * MatrixXd::Identity(basis.rows(), width);
  }
  const Eigenpairs pairs = SolveWhole(basis.transpose() * (symmetric * basis), count);
  return { pairs.values, basis * pairs.vectors };
}
} // namespace

Eigenpairs
LeadingEigenpairs(const MatrixXd & symmetric, EigenIndex count)
{
  const EigenIndex width = count + 40;
  Eigenpairs pairs = symmetric.rows() > std::max<EigenIndex>(400, 3 * width) ? SolveInSubspace(symmetric, count, width)
                                                                             : SolveWhole(symmetric, count);
  // Rounding must not decide a vector's sign.
  for (EigenIndex column = 0; column < count; ++column)
  {
    EigenIndex largest = 0;
    pairs.vectors.col(column).cwiseAbs().maxCoeff(&largest);
    pairs.vectors.col(column) *= pairs.vectors(largest, column) < 0 ? -1 : 1;
  }
  return pairs;
}

Ppca
FitPpca(const MatrixXd & gram, std::size_t components, std::size_t dimensions, double resolution)
{
  const auto       rows = static_cast<double>(gram.rows());
  const MatrixXd   covariance = Centre(gram) / rows;
  const Eigenpairs pairs = LeadingEigenpairs(
    covariance, std::min(static_cast<EigenIndex>(std::min(components, dimensions - 1)), gram.rows() - 1));

  // The products were summed in single precision.
  const double negligible = std::max(resolution, 1e-6 * gram.diagonal().mean());
  Ppca         ppca;
  ppca.totalVariance = std::max(covariance.trace(), 0.0);
  EigenIndex kept = (pairs.values.array() > negligible).count() + 1;
  do
  {
    --kept;
    const double rest = std::max(ppca.totalVariance - pairs.values.head(kept).sum(), negligible);
    ppca.noise = rest / static_cast<double>(dimensions - kept);
  } while (kept > 0 && pairs.values(kept - 1) <= ppca.noise);
  ppca.variances = pairs.values.head(kept);
  ppca.coefficients = pairs.vectors.leftCols(kept) * (rows * ppca.variances).cwiseSqrt().cwiseInverse().asDiagonal();
  ppca.coefficients.rowwise() -= ppca.coefficients.colwise().mean().eval();
  return ppca;
}

double
LogGaussian(const VectorXd & lengths, double squaredNorm, const VectorXd & variances, double noise)
{
  const Eigen::ArrayXd ratios = variances.array() / noise;
  return -((squaredNorm - (lengths.array().square() * ratios / (1 + ratios)).sum()) / noise + ratios.log1p().sum()) / 2;
}
} // namespace itk::lot
