#ifndef itkTransport_Sample_h
#define itkTransport_Sample_h

#include "itkTransport/Raster.h"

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
  /** With a reach: the factor on the template before it moves, and the mass that is added afterwards. The image is
   * that result, with any mass above the training images' brightest value spread out. Both are empty without one. */
  Raster growth;
  Raster newMass;
};
} // namespace itk::lot

#endif
