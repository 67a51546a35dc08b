#ifndef itkTransport_Classification_h
#define itkTransport_Classification_h

#include "itkTransport/Estimate.h"
#include "itkTransport/Raster.h"

#include <limits>
#include <string>
#include <vector>

namespace itk::lot
{
/** A Classification is what a model says of one image. */
struct Classification
{
  std::string         label;
  std::vector<double> posteriors;
  /** A model of a numeric outcome gives this in place of a label and posteriors. */
  Estimate number{ std::numeric_limits<double>::quiet_NaN(),
                   std::numeric_limits<double>::quiet_NaN(),
                   std::numeric_limits<double>::quiet_NaN() };
  /** The typicality is the chance that a new image of the training kind would lie at least this far from the training
   * images. */
  double typicality{ std::numeric_limits<double>::quiet_NaN() };
  /** The log-likelihood is the log-density of the image's map from the cohort's mean image. */
  double logLikelihood{ std::numeric_limits<double>::quiet_NaN() };
  /** Each flag is a reason not to trust the result. */
  std::vector<std::string> flags;
  /** The error says why there is no result at all. */
  std::string error;
};

/** An Explanation shows a scan as it would look in the next most probable class. The images are on the model's grid. */
struct Explanation
{
  std::string otherLabel;
  Raster      scan;
  Raster      moved;
  /** The difference is the moved image minus the scan. */
  Raster difference;
};
} // namespace itk::lot

#endif
