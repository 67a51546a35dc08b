#ifndef lot_statistics_Regression_h
#define lot_statistics_Regression_h

#include "statistics/Grouping.h"

namespace itk::lot
{
/** Hypotheses are weighed by this power of their evidence, since none of them is true: labels are not Gaussian. */
constexpr double EvidencePower = 1.0 / 3;

/** Targets to be explained, with their mean and the covariates taken out. Each row is multiplied by the root of its
 * weight. */
struct Regression
{
  /** The targets are one column of numbers, or an indicator for each class. The weights sum to the number of
   * independent rows. */
  Regression(const MatrixXd & rawTargets,
             const MatrixXd & rawCovariates,
             const Grouping & grouping,
             const VectorXd & weights);

  /** Weights the rows, and takes the mean and the covariates out of each column. */
  MatrixXd
  Project(const MatrixXd & values) const;

  /** The part of that projection which joins one subject's rows to each other. It can be inverted. */
  MatrixXd
  GetProjectionWithin(const Rows & rows) const;

  /** Regresses each column on the constant and the covariates, and gives a row of coefficients for each of those. */
  MatrixXd
  RegressOnCovariates(const MatrixXd & values) const;

  /** The logarithm of the evidence, up to a constant, with the level of the noise integrated out. The arguments are
   * numbers or arrays. */
  template <typename TValues>
  TValues
  ToLogEvidence(const TValues & logDeterminant, const TValues & squares, bool holdsOneOut) const
  {
    using std::log;
    const double columns = std::max(1.0, static_cast<double>(targets.cols() - 1));
    const double rows = std::max(0.0, freedom - (holdsOneOut ? 1 : 0));
    return -columns / 2 * (logDeterminant + rows * log(squares + leastSquares));
  }

  VectorXd          roots;
  MatrixXd          design;
  MatrixXd          basis;
  MatrixXd          targets;
  std::vector<Rows> subjects;
  double            freedom{};
  /** This much is added to each sum of squares, so that rounding cannot make it negative. */
  double leastSquares{};
};

/** What a family of hypotheses says of each row when it has not seen that row's subject. */
struct HeldOut
{
  /** These are departures from the targets' mean. */
  MatrixXd predictions;
  /** This is the family's mean evidence on the other subjects. */
  VectorXd logEvidence;
};

/** Weights that sum to one, in proportion to the prior times the tempered evidence. */
VectorXd
WeighByEvidence(const VectorXd & logEvidence, const VectorXd & priors);

/** The same for equal priors, except that weights too small to matter are zero, so that they cost no time. */
VectorXd
WeighByEvidence(const VectorXd & logEvidence);

/** Weighs several hypotheses, or families of them, anew for each row. */
HeldOut
AverageHeldOut(const std::vector<HeldOut> & each, const VectorXd & priors);

/** The logarithm of the mean evidence. */
double
AverageEvidence(const VectorXd & logEvidence);

/** Each subject's rows share a weight of one. */
VectorXd
WeighSubjectsEqually(const Grouping & subjects);
} // namespace itk::lot

#endif
