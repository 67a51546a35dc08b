#ifndef lot_statistics_LinearModel_h
#define lot_statistics_LinearModel_h

#include "statistics/Grouping.h"

namespace itk::lot
{
/** Orthonormal columns with the same span. */
MatrixXd
Orthonormalise(const MatrixXd & columns);

/** The shortest coefficients that fit each column best. The design's columns may repeat one another. */
MatrixXd
SolveLeastSquares(const MatrixXd & design, const MatrixXd & values);

/** Tests one variable's effect on any number of measurements, with covariates, by Freedman and Lane's permutations.
 *
 * Subjects are the units. If the variable differs mainly between subjects, each one's scans are averaged and whole
 * subjects are permuted. If it differs mainly within them, each is its own control, and its signs are flipped.
 *
 * A test needs only products of the data with a few rows of weights for each permutation, so data can be streamed. */
class LinearModel
{
public:
  /** Both have a row for each scan. The first permutation is the identity. */
  LinearModel(const VectorXd & variable,
              const MatrixXd & covariates,
              const Grouping & subjects,
              std::size_t      permutations,
              unsigned int     seed);

  bool
  IsWithinSubjects() const
  {
    return m_IsWithin;
  }

  /** Whether the covariates leave anything of the variable, and any degrees of freedom. */
  bool
  IsEstimable() const
  {
    return m_Length > 0 && m_Freedom > 0;
  }

  /** From scans to units, less what the covariates explain. */
  MatrixXd
  Residuals(const MatrixXd & data) const;

  /** The variable's weights, and then the covariates', for each permutation in turn. They apply to residuals. */
  const MatrixXd &
  GetWeights() const
  {
    return m_Weights;
  }

  EigenIndex
  GetWeightsPerPermutation() const
  {
    return m_Basis.cols() + 1;
  }

  EigenIndex
  GetNumberOfPermutations() const
  {
    return m_Weights.rows() / GetWeightsPerPermutation();
  }

  /** The effect of one unit of the variable, from the product with its weights. */
  double
  ToEffect(double product) const
  {
    return product / m_Length;
  }

  double
  GetDegreesOfFreedom() const
  {
    return m_Freedom;
  }

  /** One p-value for all columns together, after whitening them with shrinkage. */
  double
  TestJointly(const MatrixXd & data) const;

private:
  MatrixXd
  ToUnits(const MatrixXd & data) const;

  std::vector<Rows> m_Subjects;
  bool              m_IsWithin{};
  /** Of the covariates, orthogonal to the constant. */
  MatrixXd m_Basis;
  double   m_Length{};
  double   m_Freedom{};
  MatrixXd m_Weights;
};

/** The share of the permutations' statistics that reach this one. */
inline double
ShareReaching(const std::vector<double> & sorted, double statistic)
{
  return static_cast<double>(sorted.end() - std::lower_bound(sorted.begin(), sorted.end(), statistic * (1 - 1e-5))) /
         static_cast<double>(sorted.size());
}

/** Ridge regression with no intercept, its penalty chosen by leaving one row out. For two groups this is the
 * direction of penalised discriminant analysis. */
VectorXd
FitRidge(const MatrixXd & data, const VectorXd & targets);
} // namespace itk::lot

#endif
