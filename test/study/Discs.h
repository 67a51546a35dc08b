#ifndef lot_test_study_Discs_h
#define lot_test_study_Discs_h

#include "Support.h"

#include "base/Text.h"
#include "statistics/Random.h"

namespace itk::lot::test
{
inline const Grid   DiscGrid = MakeGrid({ 24, 24, 1 }, { 2, 2, 1 }, { { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } });
inline const Triple Spot{ 8, -4, 0 };

/** A disc of uptake 1, with a gain at one spot, noise and an arbitrary scale. */
inline Scan
MakeDisc(double gain, Random & random, const std::map<std::string, std::string> & cells)
{
  const double scale = 50 * std::exp(0.2 * random.Normal());
  Scan         scan = MakeScan(Paint(DiscGrid, [&](const Triple & p) {
    return std::hypot(p[0], p[1]) > 20
             ? 0
             : scale * (1 + gain * std::exp(-std::pow(std::hypot(p[0] - Spot[0], p[1] - Spot[1]) / 5, 2)) +
                        0.05 * random.Normal());
  }));
  scan.covariates = cells;
  scan.label = scan.covariates["label"];
  scan.subject = scan.covariates["subject"];
  return scan;
}

inline std::shared_ptr<const ImageProvider>
MakeHalves(float left, float right)
{
  return HoldImage(Paint(DiscGrid, [&](const Triple & p) {
    return std::hypot(p[0], p[1]) > 18 ? 0 : p[0] < -4 ? left : right;
  }));
}

/** Patients have the gain, and are older. */
inline Cohort
MakePatients(std::size_t count, double gain, double gainPerDecade = 0)
{
  Cohort cohort;
  for (std::size_t row = 0; row < count; ++row)
  {
    Random       random(1, row);
    const bool   isPatient = row % 2 == 0;
    const double age = (isPatient ? 78 : 68) + 5 * random.Normal();
    cohort.push_back(
      MakeDisc((isPatient ? gain : 0) + gainPerDecade * (age - 60) / 10,
               random,
               { { "label", isPatient ? "AD" : "CN" }, { "age", Text(age) }, { "site", Text(row / 2 % 3) } }));
  }
  return cohort;
}

} // namespace itk::lot::test

#endif
