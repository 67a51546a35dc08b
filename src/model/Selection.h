#ifndef lot_model_Selection_h
#define lot_model_Selection_h

#include "model/Model.h"

namespace itk::lot
{
/** Chooses a model's experts, their settings and their weights, by cross-validation inside the training set.
 *
 * The inner folds keep the templates and the views, and refit only means, loadings and coefficients, so they need no
 * new maps. When a class has too few subjects for folds, the settings are fixed and the decision uncalibrated. */
class Selection
{
public:
  Selection(const Model &    model,
            const MapStore & store,
            const Grouping & classes,
            const Grouping & subjects,
            std::size_t      components);

  /** Whether ScoreHeldOut must be called for each plane. */
  bool
  NeedsPlanes() const;

  /** The embedding holds the maps of all rows from the plane's template. */
  void
  ScoreHeldOut(const Embedding & embedding, const Rows & members, const Execution & execution);

  Decision
  Decide(const Execution & execution);

private:
  struct Candidate
  {
    Expert expert;
    /** Which list of alternatives it came from. */
    std::size_t family{};
    /** For each row, from the fold that held it out. */
    Matrix scores;
  };

  void
  ScoreInView(Candidate & candidate) const;
  /** The best of each family. */
  std::vector<const Candidate *>
  ChooseSettings(const Execution & execution);
  Decision
  Blend(const std::vector<const Candidate *> & chosen) const;
  Decision
  DecideWithoutFolds() const;

  const Model &          m_Model;
  const MapStore &       m_Store;
  const Grouping &       m_Classes;
  std::size_t            m_Components;
  std::vector<Fold>      m_Folds;
  std::vector<Candidate> m_Candidates;
};

constexpr std::size_t InnerFolds = 5;

/** None if a class has too few subjects. */
std::vector<Fold>
MakeInnerFolds(const Grouping & classes, const Grouping & subjects, unsigned int seed);
} // namespace itk::lot

#endif
