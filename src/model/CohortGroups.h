#ifndef lot_model_CohortGroups_h
#define lot_model_CohortGroups_h

#include "model/Cohort.h"
#include "statistics/Folds.h"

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
