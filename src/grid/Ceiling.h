#ifndef lot_grid_Ceiling_h
#define lot_grid_Ceiling_h

#include "grid/Density.h"

namespace itk::lot
{
/** Lets mass above the ceiling flow over into the nearest voxels that have room, as in a divisible sandpile. Mass is
 * conserved. A Gaussian over maps now and then draws one that folds, and a fold would show as a bright line. */
void
SpreadAbove(Density & density, float ceiling);
} // namespace itk::lot

#endif
