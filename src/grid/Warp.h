#ifndef lot_grid_Warp_h
#define lot_grid_Warp_h

#include "base/Execution.h"
#include "grid/Geometry.h"

/** These give each voxel what an image on the field's grid has at the end of its vector. The border voxels go on
 * beyond the grid. */
namespace itk::lot
{
/** Interpolates without blurring, by Catmull and Rom's cubic. A value never leaves the range of its nearest voxels. */
std::vector<float>
WarpValues(const float * values, const Raster & field, const Execution & execution);

/** Takes the label that has the most weight among the nearest voxels. */
std::vector<double>
WarpLabels(const std::vector<double> & labels, const Raster & field, const Execution & execution);
} // namespace itk::lot

#endif
