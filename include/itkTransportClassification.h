#ifndef itkTransportClassification_h
#define itkTransportClassification_h

#include "itkTransportRaster.h"

#include <limits>
#include <string>
#include <vector>

namespace itk::lot
{
/** What a model says of one image. */
struct Classification
{
  std::string         label;
  std::vector<double> posteriors;
  /** The chance that a new image of the training kind would lie at least this far from the training images. */
  double typicality{ std::numeric_limits<double>::quiet_NaN() };
  /** The log-density of its map from the cohort's mean image. */
  double logLikelihood{ std::numeric_limits<double>::quiet_NaN() };
  /** Reasons not to trust the posteriors. */
  std::vector<std::string> flags;
  /** Why there is no result at all. */
  std::string error;
};

/** A scan as it would look in the next most probable class. The images are on the model's grid. */
struct Explanation
{
  std::string otherLabel;
  Raster      scan;
  Raster      moved;
  /** Moved less scan. */
  Raster difference;
};
} // namespace itk::lot

#endif
