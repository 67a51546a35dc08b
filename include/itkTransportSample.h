#ifndef itkTransportSample_h
#define itkTransportSample_h

#include "itkTransportRaster.h"

#include <string>

namespace itk::lot
{
/** An image as a model describes it. */
struct Code
{
  unsigned int plane{};
  /** In standard deviations along the plane's first components. */
  std::vector<double> coordinates;
  /** The image's mass: the sum of its values times the voxel volume. Zero asks for the typical one. */
  double total{};
};

struct Sample
{
  Code        code;
  std::string label;
  Raster      image;
  /** The map from the plane's template. */
  Raster field;
};
} // namespace itk::lot

#endif
