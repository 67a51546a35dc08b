#ifndef lot_transport_Growth_h
#define lot_transport_Growth_h

#include "base/Execution.h"
#include "itkTransport/MapSummary.h"

namespace itk::lot
{
/** The image a share of the way along a map, on the destination grid. The growth and the new mass may be empty.
 *
 * The root of each voxel's mass changes at a constant rate, as it does along a line in the tangent space. */
Raster
PushWithGrowth(Raster image, const MapImages & map, double time, const Grid & destination, const Execution & execution);
} // namespace itk::lot

#endif
