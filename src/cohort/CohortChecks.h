#ifndef lot_cohort_CohortChecks_h
#define lot_cohort_CohortChecks_h

#include "cohort/CohortGroups.h"

namespace itk::lot
{
/** The most scans that one fit or analysis takes. Its Gram matrices grow with the square of their number. */
constexpr std::size_t MostScans = 10'000;

/** Reads every header. Throws with a list of all that is wrong, by row. */
std::vector<ImageHeader>
CheckCohort(const Cohort & cohort, const ReadOptions & options, bool usesLabels);
} // namespace itk::lot

#endif
