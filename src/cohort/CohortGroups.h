#ifndef lot_cohort_CohortGroups_h
#define lot_cohort_CohortGroups_h

#include "cohort/Cohort.h"
#include "statistics/Grouping.h"

namespace itk::lot
{
/** Rows grouped by a text, which are sorted. An unlabelled cohort has one class, whose label is empty. */
struct Classes : Grouping
{
  std::vector<std::string> labels;
};

/** Texts that have the same LabelKey are one group, under their commonest spelling. */
Classes
GroupByText(const std::vector<std::string> & texts, Notes & notes);

Classes
FindClasses(const Cohort & cohort, Notes & notes);

/** A scan with no subject is its own, except that a file listed twice is one subject. */
Grouping
FindSubjects(const Cohort & cohort, Notes & notes);

/** For each row, the first that has the same file. */
Rows
FindFirstListings(const Cohort & cohort);
} // namespace itk::lot

#endif
