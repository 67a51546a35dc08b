#include "prepare/Moments.h"

#include <cmath>

namespace itk::lot
{
namespace
{
/** Takes from each axis what the later ones predict of it. Leaves the covariance diagonal. */
Affine
RemoveSlant(Matrix3 & covariance, unsigned int dimension)
{
  Affine shear;
  for (std::size_t later = dimension; later-- > 1;)
  {
    for (std::size_t axis = 0; axis < later; ++axis)
    {
      const double slope = covariance[axis][later] / covariance[later][later];
      for (std::size_t column = 0; column < 3; ++column)
      {
        covariance[axis][column] -= slope * covariance[later][column];
        shear.linear[axis][column] -= slope * shear.linear[later][column];
      }
    }
  }
  return shear;
}
} // namespace

Moments
MeasureMoments(const Density & density)
{
  Triple  mean{};
  Matrix3 products{};
  double  total = 0;
  ForEachVoxel(density.grid.size, [&](std::size_t voxel, const Shape & index) {
    const Triple point = ToPoint(index);
    total += density.mass[voxel];
    for (std::size_t row = 0; row < 3; ++row)
    {
      mean[row] += density.mass[voxel] * point[row];
      for (std::size_t column = 0; column < 3; ++column)
      {
        products[row][column] += density.mass[voxel] * point[row] * point[column];
      }
    }
  });
  mean = { mean[0] / total, mean[1] / total, mean[2] / total };
  const Affine toWorld = IndexToWorld(density.grid);
  Affine       transposed;
  for (std::size_t row = 0; row < 3; ++row)
  {
    for (std::size_t column = 0; column < 3; ++column)
    {
      products[row][column] = products[row][column] / total - mean[row] * mean[column] + (row == column ? 1.0 / 12 : 0);
      transposed.linear[row][column] = toWorld.linear[column][row];
    }
  }
  return { density.grid.dimension, toWorld(mean), Compose(toWorld, Compose({ products, {} }, transposed)).linear };
}

double
MeasureRadius(const Moments & moments)
{
  const Matrix3 & covariance = moments.covariance;
  return std::sqrt((covariance[0][0] + covariance[1][1] + (moments.dimension == 3 ? covariance[2][2] : 0)) /
                   moments.dimension);
}

Triple
UprightSpreads(const Moments & moments)
{
  Matrix3 covariance = moments.covariance;
  RemoveSlant(covariance, moments.dimension);
  return { std::sqrt(covariance[0][0]), std::sqrt(covariance[1][1]), std::sqrt(covariance[2][2]) };
}

Affine
MoveCentre(const Moments & moments, const Triple & centre)
{
  return { Affine().linear,
           { centre[0] - moments.centre[0], centre[1] - moments.centre[1], centre[2] - moments.centre[2] } };
}

Affine
MatchMoments(const Moments & moments, const Triple & centre, const Triple & spreads)
{
  const Triple own = UprightSpreads(moments);
  double       wanted = 0;
  double       reached = 0;
  for (std::size_t axis = 0; axis < moments.dimension; ++axis)
  {
    wanted += spreads[axis] * spreads[axis];
    reached += spreads[axis] * own[axis];
  }
  Affine scaling{ Affine().linear, centre };
  for (std::size_t axis = 0; axis < moments.dimension; ++axis)
  {
    scaling.linear[axis][axis] = std::sqrt(spreads[axis] / own[axis] * wanted / reached);
  }
  Matrix3 covariance = moments.covariance;
  return Compose(scaling, Compose(RemoveSlant(covariance, moments.dimension), MoveCentre(moments, {})));
}
} // namespace itk::lot
