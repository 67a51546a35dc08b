#ifndef lot_cohort_Folds_h
#define lot_cohort_Folds_h

#include "cohort/Outcome.h"

namespace itk::lot
{
/** The number of folds in which a fit chooses its own settings. */
constexpr std::size_t InnerFolds = 5;

/** The one source of a cohort's folds, inner and outer. It never puts a subject on both sides of one, and never
 * holds out a synthesized scan. */
class FoldSource
{
public:
  /** Subjects that share a group of copies count as one. */
  FoldSource(const Cohort & cohort, Outcome outcome, unsigned int seed, Notes & notes, const Grouping & copies = {});

  const Outcome &
  GetOutcome() const
  {
    return m_Outcome;
  }

  const Grouping &
  GetSubjects() const
  {
    return m_Subjects;
  }

  /** Folds that have equal shares of each class or quantile, as far as whole subjects allow. There are fewer than asked
   * for if the subjects are fewer. Synthesized scans are on neither side, since they may stem from any real one. */
  std::vector<Fold>
  Stratify(std::size_t count) const;

  /** The folds in which a fit tunes and calibrates. There are none if a class has too few real subjects. */
  std::vector<Fold>
  MakeInnerFolds() const;

  /** One fold for each group, such as a site. Throws if a subject is in several, which `sides` then names. */
  std::vector<Fold>
  HoldOutEach(const Grouping & groups, const std::string & sides) const;

  /** The fold that holds out the rows from this one on. Throws if a subject is on both sides. */
  Fold
  HoldOutFrom(std::size_t firstRow) const;

private:
  void
  RequireSeparateSubjects(const Fold & fold, const std::string & sides) const;

  Outcome                  m_Outcome;
  Grouping                 m_Subjects;
  unsigned int             m_Seed{};
  std::vector<std::string> m_SubjectNames;
  Rows                     m_RealRows;
};

/** The rows that some fold holds out, in order. */
Rows
ListHeldOut(const std::vector<Fold> & folds);

/** The scans that may be held out. A synthesized one may stem from any real one, so it is never tested on. Throws if
 * none is left. */
Cohort
KeepRealScans(const Cohort & cohort, Notes & notes);
} // namespace itk::lot

#endif
