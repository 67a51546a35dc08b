#include "io/simulation/Brain.h"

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

template <typename TValueAt>
Raster
PaintAt(const Grid & grid, const TValueAt & valueAt)
{
  Raster       image{ grid, {} };
  const Affine toWorld = IndexToWorld(grid);
  ForEachVoxel(grid.size, [&](std::size_t, const Shape & index) {
    image.values.push_back(static_cast<float>(valueAt(toWorld(ToPoint(index)))));
  });
  return image;
}
} // namespace

Grid
MakeBrainGrid()
{
  return { 3, { 44, 54, 42 }, { 4, 4, 4 }, { -86, -106, -84 } };
}

Raster
PaintBrain(double load)
{
  return PaintAt(MakeBrainGrid(), [load](const Triple & point) { return Uptake(point, load); });
}

Raster
SimulateBrain(double load, const Grid & grid, const Affine & toStandard, Random & random)
{
  // Each axis gets a shift, a stretch and two slow bends.
  Matrix3 shape{};
  Triple  shift{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    shift[axis] = random.Normal();
    shape[axis] = { 0.02 * random.Normal(), 1.2 * random.Normal(), 1.2 * random.Normal() };
  }
  return PaintAt(grid, [&](const Triple & place) {
    const Triple point = toStandard(place);
    Triple       warped{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      warped[axis] = point[axis] * (1 + shape[axis][0]) + shift[axis] +
                     shape[axis][1] * std::sin(point[(axis + 1) % 3] / 30) +
                     shape[axis][2] * std::cos(point[(axis + 2) % 3] / 30);
    }
    const double uptake = Uptake(warped, load);
    return uptake < 0.01 ? 0 : uptake + 0.03 * std::sqrt(uptake) * random.Normal();
  });
}

Raster
LabelBrain()
{
  return PaintAt(MakeBrainGrid(), [](const Triple & point) {
    constexpr double whiteUptake = 1.5;
    constexpr double corticalRise = 0.25;
    constexpr double centralReach = 28;
    if (Inside(point, { 0, 52, -50 }, { 34, 16, 9 }) > 0.5)
    {
      return 1;
    }
    if (Uptake(point, 0) > whiteUptake)
    {
      return 2;
    }
    const int cortex = 3 + (point[1] > -centralReach ? 1 : 0) + (point[1] > centralReach ? 1 : 0);
    return Uptake(point, 1) - Uptake(point, 0) > corticalRise ? cortex : 0;
  });
}
} // namespace itk::lot
