#ifndef lot_test_Scores_h
#define lot_test_Scores_h

#include "Support.h"

#include "base/Text.h"
#include "statistics/Random.h"

namespace itk::lot::test
{
/** Bars whose length follows their "score", from 0 to 10 with an error of 0.5, and the effect of their "site", which is
 * 0, 1 or 2. The "age" means nothing. */
inline Cohort
MakeScoredBars(std::size_t count, unsigned int seed, double siteEffect = 0)
{
  Cohort cohort;
  for (std::size_t row = 0; row < count; ++row)
  {
    Random       random(seed, row);
    const double score = 10 * random.Uniform();
    const double length = 2 + 0.15 * (score + siteEffect * static_cast<double>(row % 3));
    cohort.push_back(MakeScan(Paint(MakeGrid({ 24, 16, 1 }), [&](const Triple & point) {
      return std::exp(-(std::pow(point[0] / length, 2) + std::pow(point[1] / 2, 2)) / 2);
    })));
    cohort.back().covariates = { { "score", Text(score + 0.5 * random.Normal()) },
                                 { "site", Text(row % 3) },
                                 { "age", Text(70 + 5 * random.Normal()) } };
  }
  return cohort;
}
} // namespace itk::lot::test

#endif
