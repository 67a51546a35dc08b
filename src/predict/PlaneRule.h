#ifndef lot_predict_PlaneRule_h
#define lot_predict_PlaneRule_h

#include "predict/DecisionRule.h"

namespace itk::lot
{
/** A rule under which a class scores what the best of its planes does. The planes are all that it needs. */
class PlaneRule : public DecisionRule
{
public:
  using DecisionRule::DecisionRule;

  bool
  UsesPlanes() const final
  {
    return true;
  }

  void
  Fit(const MixtureModel &, const Outcome &, const Rows &) final
  {}

  bool
  Suits(const MixtureModel &) const final
  {
    return true;
  }

  /** A class that has no plane in the evidence gets the lowest score there is. */
  MatrixXd
  Score(const MixtureModel & model, const Evidence & evidence, const Execution & execution) const final;

protected:
  /** The numbers of components to choose among, given how many the planes have. */
  static Rows
  ListComponents(const FitOptions & options, std::size_t components);

  /** The projection is cut to the rule's number of components. */
  virtual double
  ScorePlane(const MixtureModel & model,
             const TangentPlane & plane,
             const Projection &   projection,
             const Density &      image,
             const Execution &    execution) const = 0;
};
} // namespace itk::lot

#endif
