#ifndef lot_grid_Resample_h
#define lot_grid_Resample_h

#include "grid/Geometry.h"
#include "itkTransport/LabelImage.h"

/** These give each voxel of a grid the image's value at the point that a map takes it to. They suit values that are no
 * mass, such as statistics and labels. */
namespace itk::lot
{
/** Interpolates linearly among the voxels that are not NaN. The result is NaN where the image is, and beyond it. */
LabelImage
ResampleValues(const LabelImage & image, const Grid & grid, const Affine & toImage);

/** Takes the nearest voxel. The result is zero where the image is NaN, and beyond it. */
LabelImage
ResampleLabels(const LabelImage & image, const Grid & grid, const Affine & toImage);
} // namespace itk::lot

#endif
