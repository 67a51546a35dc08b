#ifndef lot_test_Patients_h
#define lot_test_Patients_h

#include "Support.h"

#include "base/Text.h"
#include "statistics/Random.h"

namespace itk::lot::test
{
/** This is in LPS. */
constexpr Triple DeficitCentre{ 5, -3, 0 };

/** Returns a broad blob with skewed noise, whose left side fades with age. A negative depth makes a hot spot. */
inline Scan
MakePerson(unsigned int number, double depth = 0, double age = 60)
{
  Random random(7, number);
  Scan   scan = MakeScan(Paint(MakeGrid({ 20, 20, 1 }, { 2, 2, 1 }), [&](const Triple & point) {
    const double distance = std::hypot(point[0] - DeficitCentre[0], point[1] - DeficitCentre[1]);
    return std::exp(-(point[0] * point[0] + point[1] * point[1]) / 400 + 0.06 * random.Normal()) *
           (1 - 0.0004 * (age - 60) * point[0]) * (1 - depth * std::exp(-distance * distance / 32));
  }));
  scan.covariates = { { "age", Text(age) }, { "sex", number % 2 == 0 ? "F" : "M" } };
  return scan;
}

/** Their ages span this many years. */
inline Cohort
MakeControls(unsigned int count, unsigned int first = 0, double years = 0)
{
  Cohort cohort;
  for (unsigned int number = first; number < first + count; ++number)
  {
    cohort.push_back(MakePerson(number, 0, 60 + years * (Random(8, number).Uniform() - 0.5)));
  }
  return cohort;
}
} // namespace itk::lot::test

#endif
