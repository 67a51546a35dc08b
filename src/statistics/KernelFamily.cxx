#include "statistics/Processes.h"

#include ITK_EIGEN(Cholesky)

namespace itk::lot
{
namespace
{
double
LogDeterminant(const Eigen::LLT<MatrixXd> & factor)
{
  return 2 * factor.matrixLLT().diagonal().array().log().sum();
}
} // namespace

KernelFamily::KernelFamily(const Regression & regression, const MatrixXd & kernel, double ratio)
  : ProcessFamily(regression)
  , m_Kernel(regression.Project(regression.Project(kernel).transpose()))
{
  constexpr EigenIndex steps = 11;
  const VectorXd       all = (std::log(10.0) * VectorXd::LinSpaced(steps, -2, 3)).array().exp();
  // The floor keeps rounding from passing for signal where the covariates explain the whole kernel.
  const double variance =
    std::max(m_Kernel.trace() / regression.roots.squaredNorm(), 1e-8 * kernel.diagonal().mean() + 1e-100);
  m_Ratios = (ratio > 0 ? VectorXd::Constant(1, ratio) : all) / variance;
}

MatrixXd
KernelFamily::GetCovariance(EigenIndex hypothesis) const
{
  return m_Ratios(hypothesis) * m_Kernel + MatrixXd::Identity(m_Kernel.rows(), m_Kernel.cols());
}

VectorXd
KernelFamily::MeasureEvidence() const
{
  // Evidence falls away on both sides of the best ratio, so the search stops once it is this far below.
  constexpr double hopeless = 25;
  VectorXd         logEvidence = VectorXd::Constant(m_Ratios.size(), -std::numeric_limits<double>::infinity());
  const EigenIndex middle = m_Ratios.size() / 2;
  for (const auto & [first, step] : { std::pair(middle, 1), std::pair(middle - 1, -1) })
  {
    for (EigenIndex index = first; index >= 0 && index < m_Ratios.size(); index += step)
    {
      const Eigen::LLT<MatrixXd> factor(GetCovariance(index));
      logEvidence(index) = m_Regression.ToLogEvidence(
        LogDeterminant(factor), factor.matrixL().solve(m_Regression.targets).squaredNorm(), false);
      if (logEvidence(index) < logEvidence.maxCoeff() - hopeless)
      {
        break;
      }
    }
  }
  return logEvidence;
}

HeldOut
KernelFamily::HoldOut(const VectorXd & weights) const
{
  const MatrixXd &     targets = m_Regression.targets;
  std::vector<HeldOut> each;
  for (const std::size_t index : FindPositiveEntries(weights))
  {
    const Eigen::LLT<MatrixXd> factor(GetCovariance(static_cast<EigenIndex>(index)));
    const MatrixXd             inverseRoot = factor.matrixL().solve(MatrixXd::Identity(targets.rows(), targets.rows()));
    const MatrixXd             solved = factor.solve(targets);
    const double               squares = solved.cwiseProduct(targets).sum();
    HeldOut &                  own = each.emplace_back(HeldOut{ targets, VectorXd(targets.rows()) });
    for (const Rows & rows : m_Regression.subjects)
    {
      const MatrixXd projection = m_Regression.GetProjectionWithin(rows);
      MatrixXd       precision = Select(inverseRoot, AllRows(targets.rows()), rows);
      precision = precision.transpose() * precision + projection;
      precision.diagonal().array() -= 1;
      const Eigen::LLT<MatrixXd> block(precision);
      const MatrixXd             errors = block.solve(SelectRows(solved, rows));
      const double               logEvidence =
        m_Regression.ToLogEvidence(LogDeterminant(factor) + LogDeterminant(block) - LogDeterminant(projection.llt()),
                                   std::max(0.0, squares - errors.cwiseProduct(SelectRows(solved, rows)).sum()),
                                   true);
      AssignRows(own.predictions, rows, SelectRows(targets, rows) - projection * errors);
      AssignRows(own.logEvidence, rows, VectorXd::Constant(Count(rows), logEvidence));
    }
    own.predictions = m_Regression.roots.cwiseInverse().asDiagonal() * own.predictions;
  }
  return AverageHeldOut(each, VectorXd::Constant(Count(each), 1 / static_cast<double>(weights.size())));
}

MatrixXd
KernelFamily::Fit(const VectorXd & weights) const
{
  MatrixXd sum = MatrixXd::Zero(m_Regression.targets.rows(), m_Regression.targets.cols());
  for (EigenIndex index = 0; index < weights.size(); ++index)
  {
    if (weights(index) > 0)
    {
      sum += weights(index) * m_Ratios(index) * GetCovariance(index).llt().solve(m_Regression.targets);
    }
  }
  return m_Regression.roots.asDiagonal() * sum;
}
} // namespace itk::lot
