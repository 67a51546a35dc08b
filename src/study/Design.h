#ifndef lot_study_Design_h
#define lot_study_Design_h

#include "cohort/CohortChecks.h"
#include "statistics/LinearModel.h"

namespace itk::lot
{
/** The scans that a comparison can use, with their variable and covariates. */
struct Design
{
  Cohort     cohort;
  Predictors predictors;
  /** The index of the group, or else the number as it was written. */
  VectorXd variable;
  /** The controls come first. There are none for a continuous variable. */
  std::vector<std::string> groups;
  /** The name of the variable's column. */
  std::string column;
  /** If slopes are compared, this says over what, as in "from pre to post". */
  std::string span;
};

/** Leaves out scans that are synthesized, outside the contrast, or lack a value. */
Design
MakeDesign(const Cohort & cohort, const ComparisonOptions & options, Notes & notes);

/** One group less another, or one unit of a continuous variable. */
struct Contrast
{
  std::size_t from{};
  std::size_t to{ 1 };

  /** The weights on the coefficients. */
  VectorXd
  GetWeights(const Design & design) const;

  /** The weights on the coefficients that lead from the cohort's mean to the level of the first group. They are zero
   * for a continuous variable, and for slopes. */
  VectorXd
  GetWeightsToBase(const Design & design) const;

  /** Such as "AD minus CN". */
  std::string
  Describe(const Design & design) const;
};

/** The two groups that lie furthest apart, in their own order. There is a row of coefficients for each effect. */
Contrast
FindWidestContrast(const MatrixXd & coefficients);
} // namespace itk::lot

#endif
