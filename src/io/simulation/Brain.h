#ifndef lot_io_simulation_Brain_h
#define lot_io_simulation_Brain_h

#include "grid/Geometry.h"
#include "statistics/Random.h"

namespace itk::lot
{
/** Returns the grid of the cartoon brain's standard space, at 4 mm. */
Grid
MakeBrainGrid();

/** A load of 0 shows white matter alone, and a load of 1 a bright cortex too. */
Raster
PaintBrain(double load);

/** Returns a scan with a random shape and noise. The map takes the grid's points to the standard space. */
Raster
SimulateBrain(double load, const Grid & grid, const Affine & toStandard, Random & random);

constexpr std::array<const char *, 5> BrainRegions{ "cerebellum",
                                                    "white matter",
                                                    "frontal cortex",
                                                    "central cortex",
                                                    "posterior cortex" };

/** Returns the regions, numbered from 1. */
Raster
LabelBrain();
} // namespace itk::lot

#endif
