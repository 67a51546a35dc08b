#ifndef lot_grid_Unfold_h
#define lot_grid_Unfold_h

#include "base/Execution.h"
#include "grid/Geometry.h"

namespace itk::lot
{
/** Changes a displacement field until its map stretches every direction by at least a fifth of its length, which makes
 * it one to one. Vectors are smoothed where it falls short, and if that is not enough, all are shortened. Only voxels
 * with a weight above `faint` count. Without weights, all do. */
void
Unfold(Raster & field, const std::vector<float> & weights, float faint, const Execution & execution);
} // namespace itk::lot

#endif
