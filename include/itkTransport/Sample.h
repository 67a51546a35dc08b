#ifndef itkTransport_Sample_h
#define itkTransport_Sample_h

#include "itkTransport/Raster.h"

#include <optional>
#include <string>

namespace itk::lot
{
/** What a natural draw has besides its coordinates. Only the model that drew it can read it. */
struct Particulars
{
  std::vector<double> columns;
  std::vector<double> appearance;
  /** These fix the noise term and the grain. */
  unsigned int noiseSeed{};
  double       spread{};
};

/** An image as a model describes it. */
struct Code
{
  unsigned int plane{};
  /** In standard deviations along the plane's first components. */
  std::vector<double> coordinates;
  /** The image's mass: the sum of its values times the voxel volume. Zero asks for the typical one. */
  double                     total{};
  std::optional<Particulars> particulars{};
  /** A draw has a cell, given or drawn, for each column that the model can be given. */
  std::vector<std::string> cells{};
};

struct Sample
{
  Code        code;
  std::string label;
  Raster      image;
  /** The map from the plane's template. */
  Raster field;
  /** With a reach: the factor on the template before it moves, and the mass that is added afterwards. The image is
   * that result, but for interpolation and the ceiling on brightness. Both are empty without a reach. */
  Raster growth;
  Raster newMass;
};
} // namespace itk::lot

#endif
