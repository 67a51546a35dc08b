#ifndef lot_study_change_Background_h
#define lot_study_change_Background_h

#include "study/change/Patch.h"

namespace itk::lot
{
/** Returns the scan with the lesions' voxels, and those beside them, filled in by harmonic interpolation from the
 * tissue around. That follows a gradient exactly, and an organ's edge roughly. Voxels may be listed twice. */
std::vector<float>
EstimateBackground(const Raster & scan, const VoxelList & lesions);
} // namespace itk::lot

#endif
