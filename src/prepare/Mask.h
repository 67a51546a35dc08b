#ifndef lot_prepare_Mask_h
#define lot_prepare_Mask_h

#include "base/Execution.h"
#include "itkTransport/Raster.h"

namespace itk::lot
{
/** The weight of each voxel of the grid in a mask, from 0 to 1. A mask of whole numbers is its positive voxels. Any
 * other has been resliced, or is a probability, so its values are the weights. */
std::vector<float>
RegridMask(Raster mask, const Grid & grid, const Execution & execution);
} // namespace itk::lot

#endif
