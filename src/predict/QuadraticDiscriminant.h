#ifndef lot_predict_QuadraticDiscriminant_h
#define lot_predict_QuadraticDiscriminant_h

#include "predict/PlaneRule.h"

namespace itk::lot
{
/** The paper's rule, `tangent`: the Gaussian log-density of an image's vector in a plane. */
class QuadraticDiscriminant : public PlaneRule
{
public:
  using PlaneRule::PlaneRule;

  static std::vector<RuleState>
  ListSettings(const FitOptions & options, std::size_t components, ViewKind view);

  std::string
  Describe() const override;

  bool
  HasUnitScale() const override
  {
    return false;
  }

protected:
  double
  ScorePlane(const MixtureModel & model,
             const TangentPlane & plane,
             const Projection &   projection,
             const Density &      image,
             const Execution &    execution) const override;
};
} // namespace itk::lot

#endif
