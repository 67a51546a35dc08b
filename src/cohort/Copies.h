#ifndef lot_cohort_Copies_h
#define lot_cohort_Copies_h

#include "base/Execution.h"
#include "cohort/CohortGroups.h"

namespace itk::lot
{
/** Equal for equal values. It lasts no longer than the process. */
std::size_t
Fingerprint(const std::vector<float> & values);

/** Reads every scan, and groups those that hold the same image and mask, whatever their names and formats. */
Grouping
FindCopies(const Cohort & cohort, const ReadOptions & options, const Execution & execution);

/** The rows that are copies of one another but differ in their classes. A note names them. */
Rows
FindConflicts(const Cohort & cohort, const Grouping & copies, const Grouping & classes, Notes & notes);

/** The cohort without these rows, which are in order. */
Cohort
OmitRows(const Cohort & cohort, const Rows & rows);

/** The subjects, with those that share a copy made one. */
Grouping
JoinCopies(const Grouping & subjects, const Grouping & copies);
} // namespace itk::lot

#endif
