#ifndef lot_model_TangentPlane_h
#define lot_model_TangentPlane_h

#include "model/Traits.h"
#include "statistics/Gram.h"
#include "transport/TangentSpace.h"

namespace itk::lot
{
/** A Gaussian over the maps from one template: mean + sum_l coordinate_l sqrt(variance_l - noise) direction_l. */
struct TangentPlane
{
  TangentSpace  space;
  TangentVector mean;
  /** Vectors, one after another, that are orthonormal in the space. */
  std::vector<float>  directions;
  std::vector<double> variances;
  double              noise{};
  double              totalVariance{};
  /** The logarithm of an image's total is Gaussian too, about that of the members' geometric mean, with a slope along
   * each coordinate. */
  double              typicalTotal{};
  std::vector<double> totalSlopes;
  double              totalScatter{};
  /** The most mass, in the images' own units, that a voxel of a member holds. */
  double      ceiling{};
  std::size_t classIndex{};
  std::size_t members{};
  Traits      traits;

  const float *
  Direction(std::size_t component) const
  {
    return &directions[component * mean.values.size()];
  }

  /** The length along each direction of one standard deviation of its coordinate. */
  VectorXd
  Loadings() const
  {
    return (ToEigen(variances).array() - noise).sqrt();
  }

  /** The median total of the images with these first coordinates. */
  double
  ExpectTotal(const VectorXd & coordinates) const
  {
    return typicalTotal * std::exp(ToEigen(totalSlopes).head(coordinates.size()).dot(coordinates));
  }
};

/** The vector for one standard deviation of a coordinate. Throws if there is no such component. */
TangentVector
GetLoading(const TangentPlane & plane, std::size_t component);

/** A vector's place relative to a plane's mean. */
struct Projection
{
  /** Along each direction, in physical units. */
  VectorXd lengths;
  double   squaredNorm{};
};

Projection
Project(const TangentPlane & plane, TangentVector vector);

/** The mean, plus these lengths along the first directions. */
TangentVector
Reconstruct(const TangentPlane & plane, const VectorXd & lengths, const Execution & execution);

/** How well an image is matched by the one that these lengths give: minus the logarithm of the relative squared error.
 */
double
MeasureLikeness(const TangentPlane & plane,
                const VectorXd &     lengths,
                const Density &      image,
                const Execution &    execution);
} // namespace itk::lot

#endif
