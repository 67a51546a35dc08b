#include "statistics/Ppca.h"

#include ITK_EIGEN(Eigenvalues)

#include <algorithm>

namespace itk::lot
{
Eigenpairs
LeadingEigenpairs(const Matrix & symmetric, Index count)
{
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
  Eigenpairs                                  pairs{ solver.eigenvalues().tail(count).reverse(),
                    solver.eigenvectors().rightCols(count).rowwise().reverse() };
  // Rounding must not decide a vector's sign.
  for (Index column = 0; column < count; ++column)
  {
    Index largest = 0;
    pairs.vectors.col(column).cwiseAbs().maxCoeff(&largest);
    pairs.vectors.col(column) *= pairs.vectors(largest, column) < 0 ? -1 : 1;
  }
  return pairs;
}

Ppca
FitPpca(const Matrix & gram, std::size_t components, std::size_t dimensions, double resolution)
{
  const auto       rows = static_cast<double>(gram.rows());
  const Matrix     covariance = Centre(gram) / rows;
  const Eigenpairs pairs =
    LeadingEigenpairs(covariance, std::min(static_cast<Index>(std::min(components, dimensions - 1)), gram.rows() - 1));

  // The products were summed in single precision.
  const double negligible = std::max(resolution, 1e-6 * gram.diagonal().mean());
  Ppca         ppca;
  ppca.totalVariance = std::max(covariance.trace(), 0.0);
  Index kept = (pairs.values.array() > negligible).count() + 1;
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
} // namespace itk::lot
