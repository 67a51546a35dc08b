#ifndef lot_cohort_Outcome_h
#define lot_cohort_Outcome_h

#include "cohort/CohortGroups.h"
#include "cohort/Covariates.h"

namespace itk::lot
{
/** What is predicted, or compared, for each row: a class or a number. */
struct Outcome
{
  /** A number has one class, without a label. */
  Classes classes;
  /** There are none if the outcome is a class. */
  VectorXd numbers{};
  /** What is to be adjusted for, and its value in each row. The matrix may have no columns. */
  Adjustment adjustment{};
  MatrixXd   covariates{};
  /** The same for every column that the options name, on which samples can be conditioned. */
  Adjustment conditions{};
  MatrixXd   conditionValues{};

  bool
  IsNumeric() const
  {
    return numbers.size() > 0;
  }

  /** The rows that have the same class, or the same number. */
  Grouping
  GroupEqualRows() const;

  static Outcome
  OfNumbers(VectorXd numbers)
  {
    Outcome outcome;
    outcome.classes.ofRow.resize(numbers.size());
    outcome.classes.count = 1;
    outcome.classes.labels.resize(1);
    outcome.numbers = std::move(numbers);
    return outcome;
  }
};

/** The rows that have no number in the outcome's column, if the options name one. A note names them. */
Rows
FindRowsWithoutOutcome(const Cohort & cohort, const FitOptions & options, Notes & notes);

/** The labels, or the column that the options name, in which every row must have a number. Throws if the labels look
 * like measurements. */
Outcome
FindOutcome(const Cohort & cohort, const FitOptions & options, Notes & notes);
} // namespace itk::lot

#endif
