#include "statistics/Regression.h"

#include "statistics/Calibration.h"
#include "statistics/LeastSquares.h"

namespace itk::lot
{
Regression::Regression(const MatrixXd & rawTargets,
                       const MatrixXd & rawCovariates,
                       const Grouping & grouping,
                       const VectorXd & weights)
  : roots(weights.cwiseSqrt())
  , design(roots.asDiagonal() * AppendOnes(rawCovariates))
  , basis(Orthonormalise(design))
  , targets(Project(rawTargets))
  , subjects(grouping.Split())
  , freedom(std::max(1.0, weights.sum() - static_cast<double>(basis.cols())))
  , leastSquares(1e-5 * targets.squaredNorm() + 1e-100)
{}

MatrixXd
Regression::Project(const MatrixXd & values) const
{
  MatrixXd weighted = roots.asDiagonal() * values;
  weighted.noalias() -= basis * (basis.transpose() * weighted).eval();
  return weighted;
}

MatrixXd
Regression::GetProjectionWithin(const Rows & rows) const
{
  // A subject that is alone at its site is wholly explained by the covariates, and its part would be zero.
  constexpr double jitter = 1e-8;
  const MatrixXd   own = SelectRows(basis, rows);
  return (1 + jitter) * MatrixXd::Identity(Count(rows), Count(rows)) - own * own.transpose();
}

MatrixXd
Regression::RegressOnCovariates(const MatrixXd & values) const
{
  return SolveLeastSquares(design, roots.asDiagonal() * values);
}

VectorXd
WeighByEvidence(const VectorXd & logEvidence, const VectorXd & priors)
{
  const VectorXd weights = priors.array() * (EvidencePower * (logEvidence.array() - logEvidence.maxCoeff())).exp();
  return weights / weights.sum();
}

VectorXd
WeighByEvidence(const VectorXd & logEvidence)
{
  constexpr double negligible = 0.01;
  const VectorXd   weights = WeighByEvidence(logEvidence, VectorXd::Ones(logEvidence.size()));
  const VectorXd   kept = (weights.array() > negligible / static_cast<double>(weights.size())).select(weights, 0);
  return kept / kept.sum();
}

HeldOut
AverageHeldOut(const std::vector<HeldOut> & each, const VectorXd & priors)
{
  HeldOut mean{ 0 * each[0].predictions, each[0].logEvidence };
  for (EigenIndex row = 0; row < mean.predictions.rows(); ++row)
  {
    const VectorXd logEvidence =
      VectorXd::NullaryExpr(Count(each), [&](EigenIndex index) { return each[index].logEvidence(row); });
    const VectorXd weights = WeighByEvidence(logEvidence, priors);
    for (EigenIndex index = 0; index < weights.size(); ++index)
    {
      mean.predictions.row(row) += weights(index) * each[index].predictions.row(row);
    }
    mean.logEvidence(row) = LogSumExp(logEvidence + priors.array().log().matrix());
  }
  return mean;
}

double
AverageEvidence(const VectorXd & logEvidence)
{
  return LogSumExp(logEvidence) - std::log(static_cast<double>(logEvidence.size()));
}

VectorXd
WeighSubjectsEqually(const Grouping & subjects)
{
  const std::vector<Rows> members = subjects.Split();
  return VectorXd::NullaryExpr(Count(subjects.ofRow), [&](EigenIndex row) {
    return 1 / static_cast<double>(members[subjects.ofRow[row]].size());
  });
}
} // namespace itk::lot
