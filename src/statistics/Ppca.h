#ifndef lot_statistics_Ppca_h
#define lot_statistics_Ppca_h

#include "statistics/Gram.h"

namespace itk::lot
{
/** The leading eigenvalues of a symmetric matrix, largest first, and their unit vectors. */
struct Eigenpairs
{
  VectorXd values;
  MatrixXd vectors;
};

/** For a large matrix, by subspace iteration: the vectors are orthonormal, and the last ones approximate. */
Eigenpairs
LeadingEigenpairs(const MatrixXd & symmetric, EigenIndex count);

/** Probabilistic PCA by maximum likelihood (Tipping and Bishop, 1999). The loadings are the directions times
 * sqrt(variances - noise), and the covariance is divided by the number of rows. */
struct Ppca
{
  /** Column l combines the rows' vectors into the l-th unit direction. It sums to zero. */
  MatrixXd coefficients;
  VectorXd variances;
  /** The variance along every other direction. Always positive. */
  double noise{};
  /** The sum of the variances along all directions. */
  double totalVariance{};
};

/** For vectors with this many dimensions. Keeps fewer components than asked for if the data has no more. A variance
 * below `resolution` is not taken for one. */
Ppca
FitPpca(const MatrixXd & gram, std::size_t components, std::size_t dimensions, double resolution);

/** The log-density of an offset with these lengths along some axes, under isotropic noise plus these variances along
 * them. It leaves out the term that depends on the noise alone. */
double
LogGaussian(const VectorXd & lengths, double squaredNorm, const VectorXd & variances, double noise);
} // namespace itk::lot

#endif
