#ifndef lot_model_CohortChecks_h
#define lot_model_CohortChecks_h

#include "model/Cohort.h"
#include "statistics/Folds.h"

namespace itk::lot
{
/** The most scans that one fit or analysis takes. Its Gram matrices grow with the square of their number. */
constexpr std::size_t MostScans = 10'000;

/** Reads every header, and returns the grids. Throws with a list of all that is wrong, by row. */
std::vector<Grid>
CheckCohort(const Cohort & cohort, const ReadOptions & options, bool usesLabels);

/** Rows grouped by a text, which are sorted. An unlabelled cohort has one class, whose label is empty. */
struct Classes : Grouping
{
  std::vector<std::string> labels;
};

/** Texts that differ only in case or spacing are one group, under their commonest spelling. */
Classes
GroupByText(const std::vector<std::string> & texts, Notes & notes);

Classes
FindClasses(const Cohort & cohort, Notes & notes);

/** A scan with no subject is its own, except that a file listed twice is one subject. */
Grouping
FindSubjects(const Cohort & cohort, Notes & notes);
} // namespace itk::lot

#endif
