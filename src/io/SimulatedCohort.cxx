#include "itkTransport/SimulatedCohort.h"

#include "grid/Geometry.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"
#include "statistics/Random.h"

namespace itk::lot
{
namespace
{
/** Returns nearly 1 inside the ellipsoid and nearly 0 outside, with the blur of a scanner between. */
double
Inside(const Triple & point, const Triple & centre, const Triple & radii)
{
  const double radius =
    std::hypot((point[0] - centre[0]) / radii[0], (point[1] - centre[1]) / radii[1], (point[2] - centre[2]) / radii[2]);
  return 1 / (1 + std::exp((radius - 1) * std::cbrt(radii[0] * radii[1] * radii[2]) / 2));
}

/** The point is in millimetres, with +y towards the back. */
double
Uptake(const Triple & point, double load)
{
  const Triple half{ std::abs(point[0]), point[1], point[2] };
  const double folds = 1 + 0.07 * std::sin(11 * std::atan2(point[1], half[0])) * std::cos(point[2] / 9);
  const double cerebrum = Inside(point, { 0, 0, 10 }, { 66, 84, 54 });
  const double white = Inside(half, { 24, 0, 12 }, { 25 * folds, 60 * folds, 32 * folds });
  const double ventricle = Inside(half, { 11, 2, 14 }, { 7, 26, 9 });
  const double cerebellum = Inside(point, { 0, 48, -46 }, { 44, 26, 18 });
  const double frontal = 0.75 - point[1] / 300;
  return cerebrum * ((1 + load * frontal) * (1 - white) + 1.8 * white) * (1 - 0.85 * ventricle) +
         (1 - cerebrum) * cerebellum;
}

/** Returns a scan at 4 mm, with a random shape and noise. A load of 0 shows white matter alone, and a load of 1 a
 * bright cortex too. */
Raster
SimulateBrain(double load, Random & random)
{
  Raster scan;
  scan.grid.size = { 44, 54, 42 };
  scan.grid.spacing = { 4, 4, 4 };
  scan.grid.origin = { -86, -106, -84 };

  // Each axis gets a shift, a stretch and two slow bends.
  Matrix3 shape{};
  Triple  shift{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    shift[axis] = random.Normal();
    shape[axis] = { 0.02 * random.Normal(), 1.2 * random.Normal(), 1.2 * random.Normal() };
  }
  const Affine toWorld = IndexToWorld(scan.grid);
  ForEachVoxel(scan.grid.size, [&](std::size_t, const Shape & index) {
    const Triple point = toWorld(ToPoint(index));
    Triple       warped{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      warped[axis] = point[axis] * (1 + shape[axis][0]) + shift[axis] +
                     shape[axis][1] * std::sin(point[(axis + 1) % 3] / 30) +
                     shape[axis][2] * std::cos(point[(axis + 2) % 3] / 30);
    }
    const double uptake = Uptake(warped, load);
    scan.values.push_back(static_cast<float>(uptake < 0.01 ? 0 : uptake + 0.03 * std::sqrt(uptake) * random.Normal()));
  });
  return scan;
}
} // namespace

void
WriteSimulatedCohort(const Path & folder, unsigned int first, unsigned int count, unsigned int seed)
{
  CsvWriter table({ "path", "label", "subject" });
  for (unsigned int number = first; number < first + count; ++number)
  {
    Random            random(seed, number);
    const bool        isPositive = number % 2 == 1;
    const std::string subject = "sub-" + Numbered(number, 0);
    WriteImage(SimulateBrain((isPositive ? 0.8 : 0.2) + 0.15 * random.Normal(), random), folder / (subject + ".nii"));
    table.Add(subject + ".nii").Add(isPositive ? "positive" : "negative").Add(subject).EndRow();
  }
  WriteText(folder / "cohort.csv", table.GetText());
}
} // namespace itk::lot
