#ifndef lot_transport_smooth_Epsilon_h
#define lot_transport_smooth_Epsilon_h

#include "itkTransport/Raster.h"

/** Epsilon is one physical scalar, since one for each axis would change the cost. */
namespace itk::lot
{
/** The side of a voxel in the plane of the slices, whose square is the unit of the blur. It is the median side, or the
 * shorter one in 2D, but at most twice the shortest. */
double
FindBlurSide(const Grid & grid);

/** The grid with its voxels cut into equal pieces along each axis on which they are too long for this epsilon. Mass
 * would hardly diffuse from one such voxel to the next, so the map would not resolve less than one. */
Grid
SplitThickVoxels(const Grid & grid, double epsilon);
} // namespace itk::lot

#endif
