#include "statistics/LinearModel.h"

#include "statistics/LeastSquares.h"
#include "statistics/Quantiles.h"
#include "statistics/Regression.h"

namespace itk::lot
{
namespace
{
/** A row that the model fits exactly says nothing of its own spread. */
constexpr double LeastFreedom = 0.05;

bool
HasRowPerScan(Layout layout)
{
  return layout == Layout::WithinSubjects || layout == Layout::WithinFewSubjects;
}

MatrixXd
SumBySubject(const MatrixXd & data, const Grouping & subjects)
{
  MatrixXd sums = MatrixXd::Zero(static_cast<EigenIndex>(subjects.count), data.cols());
  for (EigenIndex column = 0; column < data.cols(); ++column)
  {
    for (EigenIndex row = 0; row < data.rows(); ++row)
    {
      sums(static_cast<EigenIndex>(subjects.ofRow[row]), column) += data(row, column);
    }
  }
  return sums;
}

MatrixXd
CentreWithin(const MatrixXd & data, const Grouping & subjects)
{
  return data - SelectRows(SumBySubject(WeighSubjectsEqually(subjects).asDiagonal() * data, subjects), subjects.ofRow);
}

/** Satterthwaite's, for a weighted sum of squared residuals that each have this much freedom. */
double
CountFreedom(const VectorXd & weights, const VectorXd & free)
{
  return std::pow(weights.dot(free), 2) / (weights.cwiseAbs2().dot(free) + 1e-300);
}
} // namespace

Layout
Predictors::ChooseLayout() const
{
  if (times.size() > 0)
  {
    return Layout::Slopes;
  }
  const double variation = (effects.rowwise() - effects.colwise().mean()).squaredNorm();
  if (CentreWithin(effects, subjects).squaredNorm() <= variation / 2)
  {
    return Layout::BetweenSubjects;
  }
  // Changing the signs of five subjects cannot give a p-value under 1 in 16.
  constexpr std::size_t fewestSubjects = 6;
  const bool hasRepeats = subjects.ofRow.size() > subjects.count * static_cast<std::size_t>(effects.cols() + 1);
  return subjects.count < fewestSubjects && hasRepeats ? Layout::WithinFewSubjects : Layout::WithinSubjects;
}

Predictors
Predictors::Subset(const Rows & rows) const
{
  return { SelectRows(effects, rows),
           SelectRows(covariates, rows),
           GroupByKey(Select(subjects.ofRow, rows)),
           times.size() > 0 ? SelectRows(times, rows) : times };
}

LinearModel::LinearModel(const Predictors & predictors, Layout layout)
  : m_Layout(layout)
  , m_Subjects(predictors.subjects)
  , m_ScanWeights(WeighSubjectsEqually(m_Subjects))
{
  // The predictors are averaged even where the data give slopes.
  const MatrixXd effects = ToRows(predictors.effects);
  const MatrixXd covariates = ToRows(predictors.covariates);
  const auto     rows = static_cast<std::size_t>(effects.rows());
  m_Blocks = layout == Layout::WithinSubjects ? m_Subjects : Grouping{ AllRows(rows), rows };
  m_Strata = HasRowPerScan(layout) ? m_Subjects : Grouping{ Rows(rows), 1 };
  if (layout == Layout::Slopes)
  {
    const VectorXd offsets = CentreWithin(predictors.times, m_Subjects);
    m_ScanWeights = offsets.cwiseQuotient(SelectRows(SumBySubject(offsets.cwiseAbs2(), m_Subjects), m_Subjects.ofRow));
  }

  // Resampling keeps each subject's mean at zero in the one layout, so those means need no columns there.
  const bool     isCentred = layout == Layout::WithinSubjects;
  const MatrixXd means = isCentred ? MatrixXd(rows, 0) : Indicators(m_Strata, AllRows(rows));
  m_Nuisance = Orthonormalise(JoinColumns(means, covariates));
  const MatrixXd whole = Orthonormalise(JoinColumns(m_Nuisance, effects));
  m_Effects = whole.rightCols(whole.cols() - m_Nuisance.cols());
  m_Coefficients = MatrixXd::Zero(effects.rows(), effects.cols());
  if (m_Effects.cols() == effects.cols())
  {
    m_Coefficients = SolveLeastSquares(m_Effects.transpose() * effects, m_Effects.transpose()).transpose();
  }

  const VectorXd free =
    1 - whole.rowwise().squaredNorm().array() - (isCentred ? m_ScanWeights : VectorXd::Zero(effects.rows())).array();
  m_Free = free.cwiseMax(LeastFreedom);
  m_VarianceWeights = m_Effects.rowwise().squaredNorm().cwiseQuotient(m_Free);
  m_Freedom = free.sum() > 0.5 ? CountFreedom(m_VarianceWeights, m_Free) : 0;
}

MatrixXd
LinearModel::ToRows(const MatrixXd & data) const
{
  return HasRowPerScan(m_Layout) ? CentreWithin(data, m_Subjects)
                                 : SumBySubject(m_ScanWeights.asDiagonal() * data, m_Subjects);
}

MatrixXd
LinearModel::Residuals(const MatrixXd & data) const
{
  const MatrixXd rows = ToRows(data);
  return rows - m_Nuisance * (m_Nuisance.transpose() * rows);
}

MatrixXd
LinearModel::GetCoefficientWeights() const
{
  return HasRowPerScan(m_Layout) ? m_Coefficients
                                 : m_ScanWeights.asDiagonal() * SelectRows(m_Coefficients, m_Subjects.ofRow);
}

Estimate
LinearModel::EstimateContrast(const VectorXd & contrast, const VectorXd & values) const
{
  const VectorXd weights = m_Coefficients * contrast;
  const VectorXd residuals = Residuals(values);
  const VectorXd terms = weights.cwiseProduct(residuals - m_Effects * (m_Effects.transpose() * residuals));
  double         variance = terms.cwiseAbs2().cwiseQuotient(m_Free).sum();
  double         freedom = CountFreedom(weights.cwiseAbs2().cwiseQuotient(m_Free), m_Free);
  if (m_Layout == Layout::WithinSubjects)
  {
    // A subject's rows are not independent.
    const VectorXd shares = SumBySubject(weights.cwiseAbs2(), m_Subjects);
    const double   subjects = std::max(2.0, std::pow(shares.sum(), 2) / shares.squaredNorm());
    freedom = std::min(freedom, subjects - 1);
    variance = SumBySubject(terms, m_Subjects).squaredNorm() * subjects / (subjects - 1);
  }
  const double value = weights.dot(residuals);
  const double margin = FindStudentQuantile(0.025, freedom) * std::sqrt(variance);
  return { value, value - margin, value + margin };
}
} // namespace itk::lot
