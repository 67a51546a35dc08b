#ifndef lot_cohort_Splits_h
#define lot_cohort_Splits_h

#include "base/Execution.h"
#include "cohort/CohortChecks.h"
#include "cohort/Folds.h"

namespace itk::lot
{
/** The scans of an evaluation, and which are held out when. No subject or copy is on both sides of a fold, and no
 * synthesized scan is held out. */
struct Splits
{
  Cohort  cohort;
  Outcome outcome;
  /** Subjects that share a copy are one here. */
  Grouping subjects;
  /** Empty for a scan that has none. */
  std::vector<std::string> sites;
  std::vector<Fold>        folds;
  std::string              design;
  /** Whether each fold is a stratified sample of the whole cohort. */
  bool isStratified{};
  /** Whether the scans declare different units. */
  bool hasMixedUnits{};
};

/** With test scans, there is one fold. With a frozen model, that fold holds everything out. Scans that lack
 * a numeric outcome are left out. */
Splits
MakeSplits(const Cohort &            cohort,
           const Cohort &            test,
           bool                      isFrozen,
           const EvaluationOptions & options,
           const ReadOptions &       read,
           Notes &                   notes,
           const Execution &         execution);
} // namespace itk::lot

#endif
