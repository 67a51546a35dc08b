#ifndef lot_statistics_LeastSquares_h
#define lot_statistics_LeastSquares_h

#include "statistics/Ppca.h"

namespace itk::lot
{
/** Orthonormal columns with the same span. Those that come first are spanned first. */
MatrixXd
Orthonormalise(const MatrixXd & columns);

/** The shortest coefficients that fit each column best. The design's columns may repeat one another. */
MatrixXd
SolveLeastSquares(const MatrixXd & design, const MatrixXd & values);

/** Each row of the result combines the design's rows into the coefficient of one column. It suits a design that is too
 * tall for an identity matrix of values. */
MatrixXd
FindRegressionWeights(const MatrixXd & design);

/** The data in its own principal axes. */
struct Rotated
{
  Eigenpairs axes;
  MatrixXd   scores;
  /** Over the axes that the data can span. */
  double meanEigenvalue;

  explicit Rotated(const MatrixXd & data)
    : axes(LeadingEigenpairs(data.transpose() * data, data.cols()))
    , scores(data * axes.vectors)
    , meanEigenvalue(data.squaredNorm() / static_cast<double>(std::min(data.rows(), data.cols())) + 1e-100)
  {}
};

/** Ridge regression with no intercept, its penalty chosen by leaving one row out. For two groups this is the
 * direction of penalised discriminant analysis. */
VectorXd
FitRidge(const MatrixXd & data, const VectorXd & targets);
} // namespace itk::lot

#endif
