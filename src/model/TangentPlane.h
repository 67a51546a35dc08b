#ifndef lot_model_TangentPlane_h
#define lot_model_TangentPlane_h

#include "model/Embedding.h"

namespace itk::lot
{
/** A Gaussian over the maps from one template: mean + sum_l coordinate_l sqrt(variance_l - noise) direction_l. */
struct TangentPlane
{
  /** Its total is the geometric mean of the members'. */
  Density            reference;
  std::vector<float> mean;
  /** Fields, one after another, that are orthonormal under the template's weights. They are stored unweighted. */
  std::vector<float>  directions;
  std::vector<double> variances;
  double              noise{};
  double              totalVariance{};
  /** The logarithm of an image's total is Gaussian too, with this slope along each coordinate, and this scatter. */
  std::vector<double> totalSlopes;
  double              totalScatter{};
  /** The most mass, in the images' own units, that a voxel of a member holds. */
  double      ceiling{};
  std::size_t classIndex{};
  std::size_t members{};

  const float *
  Direction(std::size_t component) const
  {
    return &directions[component * mean.size()];
  }

  /** The length along each direction of one standard deviation of its coordinate. */
  Vector
  Loadings() const
  {
    return (ToEigen(variances).array() - noise).sqrt();
  }

  /** The median total of the images with these first coordinates. */
  double
  ExpectTotal(const Vector & coordinates) const
  {
    return reference.total * std::exp(ToEigen(totalSlopes).head(coordinates.size()).dot(coordinates));
  }
};

/** How many numbers it takes to state a map from the template. */
std::size_t
CountDimensions(const Density & reference);

/** The smallest variance that is told from the solver's error. */
double
Resolution(const Grid & grid);

/** Fits PPCA to these rows of the embedding, whose scales are given in the same order. */
TangentPlane
FitPlane(const Embedding &          embedding,
         const Rows &               rows,
         const std::vector<Scale> & scales,
         std::size_t                components,
         const Execution &          execution);

/** Multiplies each component of a field by a weight for each voxel. */
void
WeightField(std::vector<float> & field, const Eigen::Ref<const Eigen::ArrayXf> & weights);

/** A map's place relative to a plane's mean. */
struct Projection
{
  /** Along each direction, in physical units. */
  Vector lengths;
  double squaredNorm{};
};

Projection
Project(const TangentPlane & plane, std::vector<float> field);

/** The mean, plus these lengths along the first directions. */
std::vector<float>
Reconstruct(const TangentPlane & plane, const Vector & lengths, const Execution & execution);
} // namespace itk::lot

#endif
