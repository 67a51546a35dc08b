#include "predict/TotalDiscriminant.h"

#include "statistics/Discriminants.h"

namespace itk::lot
{
std::vector<RuleState>
TotalDiscriminant::ListSettings(const FitOptions &, std::size_t, ViewKind)
{
  constexpr double shrinkage = 0.01;
  return { { Rule::Total, ViewKind::Transport, 0, shrinkage, 0, UncalibratedWeight } };
}

void
TotalDiscriminant::Fit(const MixtureModel & model, const Outcome & outcome, const Rows & training)
{
  m_State.coefficients = FitSharedCovariance(
    model.GetView(ViewKind::Transport).training.coordinates.rightCols(1), outcome.classes, training, m_State.shrinkage);
}

bool
TotalDiscriminant::Suits(const MixtureModel & model) const
{
  return m_State.coefficients.rows() == 2 && m_State.coefficients.cols() == Count(model.labels);
}

MatrixXd
TotalDiscriminant::Score(const MixtureModel &, const Evidence & evidence, const Execution &) const
{
  return AppendOnes(evidence.location[0].coordinates.rightCols(1)) * m_State.coefficients;
}
} // namespace itk::lot
