#ifndef lot_cli_Phantom_h
#define lot_cli_Phantom_h

#include "itkTransportRaster.h"
#include "statistics/Random.h"

namespace itk::lot::cli
{
/** A cartoon of an amyloid PET scan at 4 mm, with a random shape and noise. A load of 0 shows white matter alone, and
 * a load of 1 a bright cortex too. */
Raster
SimulateBrain(double load, Random & random);
} // namespace itk::lot::cli

#endif
