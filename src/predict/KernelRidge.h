#ifndef lot_predict_KernelRidge_h
#define lot_predict_KernelRidge_h

#include "predict/DecisionRule.h"

namespace itk::lot
{
/** The rule `kernel`: ridge regression of the classes' indicators on a Gaussian kernel, in a view. */
class KernelRidge : public DecisionRule
{
public:
  using DecisionRule::DecisionRule;

  static std::vector<RuleState>
  ListSettings(const FitOptions & options, std::size_t components, ViewKind view);

  std::string
  Describe() const override;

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
