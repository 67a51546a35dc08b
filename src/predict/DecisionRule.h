#ifndef lot_predict_DecisionRule_h
#define lot_predict_DecisionRule_h

#include "cohort/Outcome.h"
#include "model/MixtureModel.h"

namespace itk::lot
{
/** All that a model file keeps of a rule. Each kind of rule reads only the members that concern it. */
struct RuleState
{
  Rule        kind{};
  ViewKind    view{};
  std::size_t components{};
  /** The ridge, relative to the mean eigenvalue. */
  double shrinkage{};
  /** A Gaussian kernel is exp(-sharpness * d^2 / the mean of d^2 over the training pairs). */
  double sharpness{};
  /** The factor on the rule's scores in the sum that gives the posteriors. */
  double weight{};
  /** There is a column for each class. */
  MatrixXd coefficients{};
};

/** The weight of a rule whose scores are of order one, when there is too little data to fit one. */
constexpr double UncalibratedWeight = 3;

/** The shrinkage that the user chose, or else these. */
inline std::vector<double>
ListShrinkages(const FitOptions & options, const std::vector<double> & choices = { 1, 0.01, 0.1, 10 })
{
  return options.shrinkage > 0 ? std::vector{ options.shrinkage } : choices;
}

/** What the rules may know of the images that they score. */
struct Evidence
{
  Location location;
  /** These two are for one image alone, and are given only if a rule uses the planes. */
  const Density *                                          image{};
  std::vector<std::pair<const TangentPlane *, Projection>> projections{};
  /** This is what the ensemble says, if the model has one. */
  MatrixXd departures{};
};

/** One way to score the classes, with its settings. */
class DecisionRule
{
public:
  explicit DecisionRule(RuleState state)
    : m_State(std::move(state))
  {}
  virtual ~DecisionRule() = default;

  const RuleState &
  GetState() const
  {
    return m_State;
  }

  /** The rule's name and settings, for people to read. */
  virtual std::string
  Describe() const = 0;

  /** Whether it scores an image in each class's own planes, which takes a map from each of their templates. */
  virtual bool
  UsesPlanes() const = 0;

  /** Whether its scores are of order one, so that they can be added to others without calibration. */
  virtual bool
  HasUnitScale() const
  {
    return true;
  }

  /** Learns what the rule needs beyond the model itself, from these of the model's training images. */
  virtual void
  Fit(const MixtureModel & model, const Outcome & outcome, const Rows & training) = 0;

  /** Whether what it has learned has the right shape for the model. */
  virtual bool
  Suits(const MixtureModel & model) const = 0;

  /** Returns a row for each image and a column for each class. */
  virtual MatrixXd
  Score(const MixtureModel & model, const Evidence & evidence, const Execution & execution) const = 0;

protected:
  RuleState m_State;
};
} // namespace itk::lot

#endif
