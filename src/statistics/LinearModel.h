#ifndef lot_statistics_LinearModel_h
#define lot_statistics_LinearModel_h

#include "itkTransport/Estimate.h"
#include "statistics/Grouping.h"

namespace itk::lot
{
/** How scans become the rows of a test. */
enum class Layout : std::uint8_t
{
  /** Each subject's scans are averaged. */
  BetweenSubjects,
  /** Each scan is taken less its subject's mean, so that each subject is its own control. */
  WithinSubjects,
  /** The same for so few subjects that scans must count as independent. */
  WithinFewSubjects,
  /** Each subject's scans give one slope over time. */
  Slopes
};

/** What is known of the scans, with a row for each. */
struct Predictors
{
  /** These are tested together: one variable, or an indicator for each group but the first. */
  MatrixXd effects;
  MatrixXd covariates;
  Grouping subjects;
  /** There are none unless slopes are compared. */
  VectorXd times{};

  Layout
  ChooseLayout() const;

  Predictors
  Subset(const Rows & rows) const;
};

/** A linear model whose rows may differ in spread.
 *
 * Its statistic is the effects' sum of squares over an estimate of what that would be without them, from each row's own
 * residual. That is the square of Welch's t for two groups, of the paired t for pairs, and Brown and Forsythe's F for
 * more groups. */
class LinearModel
{
public:
  LinearModel(const Predictors & predictors, Layout layout);

  Layout
  GetLayout() const
  {
    return m_Layout;
  }

  /** Whether the covariates leave something of each effect, and any degrees of freedom. */
  bool
  IsEstimable() const
  {
    return m_Effects.cols() == m_Coefficients.cols() && m_Freedom > 0;
  }

  /** From scans to rows, less what the covariates explain. */
  MatrixXd
  Residuals(const MatrixXd & data) const;

  /** From scans to rows. */
  MatrixXd
  ToRows(const MatrixXd & data) const;

  /** Orthonormal columns, over the rows, that span the covariates and what those leave of the effects. A single effect
   * keeps its sign. */
  const MatrixXd &
  GetNuisance() const
  {
    return m_Nuisance;
  }
  const MatrixXd &
  GetEffects() const
  {
    return m_Effects;
  }

  /** The statistic's denominator is the sum of these times the full model's squared residuals. */
  const VectorXd &
  GetVarianceWeights() const
  {
    return m_VarianceWeights;
  }

  /** The denominator's, were the rows' spreads equal. */
  double
  GetDegreesOfFreedom() const
  {
    return m_Freedom;
  }

  /** Rows change signs together in the first of these groupings, and change places within the second. */
  const Grouping &
  GetBlocks() const
  {
    return m_Blocks;
  }
  const Grouping &
  GetStrata() const
  {
    return m_Strata;
  }

  /** For each effect, a column of weights on the scans that gives its coefficient. */
  MatrixXd
  GetCoefficientWeights() const;

  /** A weighted sum of the coefficients, for one value of each scan. */
  Estimate
  EstimateContrast(const VectorXd & contrast, const VectorXd & values) const;

private:
  Layout   m_Layout;
  Grouping m_Subjects;
  /** Each scan's weight in its subject's mean, or in its slope. */
  VectorXd m_ScanWeights;
  MatrixXd m_Nuisance;
  MatrixXd m_Effects;
  MatrixXd m_Coefficients;
  /** One less each row's leverage. */
  VectorXd m_Free;
  VectorXd m_VarianceWeights;
  double   m_Freedom{};
  Grouping m_Blocks;
  Grouping m_Strata;
};
} // namespace itk::lot

#endif
