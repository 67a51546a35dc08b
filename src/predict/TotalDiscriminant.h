#ifndef lot_predict_TotalDiscriminant_h
#define lot_predict_TotalDiscriminant_h

#include "predict/DecisionRule.h"

namespace itk::lot
{
/** The rule `total`: a linear discriminant on the logarithm of the total alone. */
class TotalDiscriminant : public DecisionRule
{
public:
  using DecisionRule::DecisionRule;

  static std::vector<RuleState>
  ListSettings(const FitOptions & options, std::size_t components, ViewKind view);

  std::string
  Describe() const override
  {
    return "total";
  }

  bool
  UsesPlanes() const override
  {
    return false;
  }

  void
  Fit(const MixtureModel & model, const Outcome & outcome, const Rows & training) override;
  bool
  Suits(const MixtureModel & model) const override;
  MatrixXd
  Score(const MixtureModel & model, const Evidence & evidence, const Execution & execution) const override;
};
} // namespace itk::lot

#endif
