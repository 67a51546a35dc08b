#ifndef lot_cohort_Outcome_h
#define lot_cohort_Outcome_h

#include "cohort/CohortGroups.h"

namespace itk::lot
{
/** What is predicted, or compared, for each row: a class or a number. */
struct Outcome
{
  /** A number has one class, without a label. */
  Classes classes;
  /** There are none if the outcome is a class. */
  VectorXd numbers{};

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
} // namespace itk::lot

#endif
