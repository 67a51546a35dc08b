#ifndef lot_test_study_change_Phantom_h
#define lot_test_study_change_Phantom_h

#include "Support.h"

#include "statistics/Random.h"
#include "study/change/Patch.h"

namespace itk::lot::test
{
struct Hotspot
{
  Triple centre{};
  double height{ 1 };
  double width{ 5 };
};

enum class Tissue : std::uint8_t
{
  None,
  Even,
  /** A body in air, whose uptake rises from one side to the other, with noise. */
  Noisy
};

inline Raster
PaintLesions(const Grid & grid, const std::vector<Hotspot> & lesions, Tissue tissue, unsigned int seed = 0)
{
  Random random(seed, 0);
  return Paint(grid, [&](const Triple & point) {
    double value = tissue == Tissue::Even ? 0.1 : 0;
    if (tissue == Tissue::Noisy && std::hypot(point[0] / 58, point[1] / 46) < 1)
    {
      value = (0.12 + 0.001 * point[0]) * (1 + 0.1 * random.Normal());
    }
    for (const Hotspot & lesion : lesions)
    {
      value += lesion.height * std::exp(-std::pow(Distance(point, lesion.centre) / lesion.width, 2) / 2);
    }
    return value;
  });
}
} // namespace itk::lot::test

#endif
