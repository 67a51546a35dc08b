#ifndef lot_study_Design_h
#define lot_study_Design_h

#include "cohort/CohortChecks.h"

namespace itk::lot
{
/** The scans that a comparison can use, with their variable and covariates. */
struct Design
{
  Cohort   cohort;
  Grouping subjects;
  /** Zero or one for groups, and otherwise as written. */
  VectorXd variable;
  MatrixXd covariates;
  /** The control group and the other. There are none for a continuous variable. */
  std::vector<std::string> groups;
  std::string              effect;
};

/** Leaves out scans that are synthesized, outside the contrast, or lack a value. */
Design
MakeDesign(const Cohort & cohort, const ComparisonOptions & options, Notes & notes);
} // namespace itk::lot

#endif
