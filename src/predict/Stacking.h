#ifndef lot_predict_Stacking_h
#define lot_predict_Stacking_h

#include "cohort/Folds.h"
#include "embed/Embedding.h"
#include "predict/EnsembleFit.h"
#include "predict/Model.h"
#include "statistics/Calibration.h"

namespace itk::lot
{
/** Chooses a model's rules, their settings and their weights from held-out scores (Wolpert, 1992).
 *
 * The inner folds keep the templates and the views, and refit only means, loadings and coefficients, so they need no
 * new maps. When a class has too few subjects for folds, the settings are fixed and the blend is uncalibrated. */
class Stacking
{
public:
  /** If the ensemble has been fitted, it decides alone unless other rules are likely to improve on it. */
  Stacking(const MixtureModel &   model,
           const MapStore &       store,
           const FoldSource &     folds,
           std::size_t            components,
           const FittedEnsemble & ensemble);

  bool
  HasPlaneRules() const;

  /** Whether ScoreHeldOut must be called for each plane. */
  bool
  NeedsPlanes() const
  {
    return !m_Folds.empty() && HasPlaneRules();
  }

  /** The embedding holds all rows in the plane's space. */
  void
  ScoreHeldOut(const Embedding & embedding, const Rows & members, const Execution & execution);

  Blend
  Decide(const Execution & execution);

private:
  struct Candidate
  {
    std::unique_ptr<DecisionRule> rule;
    /** The list of alternatives that it came from. */
    std::size_t family{};
    /** Each row's scores come from the fold that held it out. */
    MatrixXd scores;
  };

  bool
  CanImproveOnEnsemble() const;
  void
  ScoreInViews(Candidate & candidate) const;
  /** Returns the best candidate of each family. */
  std::vector<const Candidate *>
  ChooseSettings(const Execution & execution);
  /** All of a blend but its rules. The ensemble's scores come last, if there are any. */
  Blend
  StartBlend(const Calibration & calibration, const std::vector<MatrixXd> & scores) const;
  Blend
  CalibrateEnsemble() const;
  Blend
  FitWeights(const std::vector<const Candidate *> & chosen) const;
  Blend
  AverageDefaults() const;
  /** The candidate's rule with this weight, fitted to all rows. */
  std::shared_ptr<const DecisionRule>
  Adopt(const Candidate & candidate, double weight) const;

  const MixtureModel &   m_Model;
  const MapStore &       m_Store;
  const Outcome &        m_Outcome;
  std::size_t            m_Components;
  const FittedEnsemble & m_Ensemble;
  std::vector<Fold>      m_Folds;
  /** Only these rows calibrate. */
  Rows                   m_HeldOut;
  VectorXd               m_RowWeights;
  std::vector<Candidate> m_Candidates;
};
} // namespace itk::lot

#endif
