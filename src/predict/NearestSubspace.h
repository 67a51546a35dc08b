#ifndef lot_predict_NearestSubspace_h
#define lot_predict_NearestSubspace_h

#include "predict/PlaneRule.h"

namespace itk::lot
{
/** The rule `image`: how well an image is matched by its projection onto a plane, once that is an image again. */
class NearestSubspace : public PlaneRule
{
public:
  using PlaneRule::PlaneRule;

  static std::vector<RuleState>
  ListSettings(const FitOptions & options, std::size_t components, ViewKind view);

  std::string
  Describe() const override;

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
