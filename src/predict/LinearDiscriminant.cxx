#include "predict/LinearDiscriminant.h"

#include "base/Text.h"
#include "statistics/Discriminants.h"

namespace itk::lot
{
std::vector<RuleState>
LinearDiscriminant::ListSettings(const FitOptions & options, std::size_t components, ViewKind view)
{
  std::vector<RuleState> settings;
  for (const double shrinkage : ListShrinkages(options))
  {
    settings.push_back({ Rule::Shared, view, components, shrinkage, 0, UncalibratedWeight });
  }
  return settings;
}

std::string
LinearDiscriminant::Describe() const
{
  return Text("shared on ", NameView(m_State.view), ", shrinkage ", m_State.shrinkage);
}

void
LinearDiscriminant::Fit(const MixtureModel & model, const Outcome & outcome, const Rows & training)
{
  m_State.coefficients =
    FitSharedCovariance(model.GetView(m_State.view).training.coordinates, outcome.classes, training, m_State.shrinkage);
}

bool
LinearDiscriminant::Suits(const MixtureModel & model) const
{
  return m_State.coefficients.rows() == model.GetView(m_State.view).training.coordinates.cols() + 1 &&
         m_State.coefficients.cols() == Count(model.labels);
}

MatrixXd
LinearDiscriminant::Score(const MixtureModel &, const Evidence & evidence, const Execution &) const
{
  return AppendOnes(evidence.location[static_cast<std::size_t>(m_State.view)].coordinates) * m_State.coefficients;
}
} // namespace itk::lot
