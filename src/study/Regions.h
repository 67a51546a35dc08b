#ifndef lot_study_Regions_h
#define lot_study_Regions_h

#include "itkTransport/Atlas.h"
#include "itkTransport/Cluster.h"
#include "statistics/Clusters.h"

namespace itk::lot
{
/** Returns the voxels of the grid whose centres lie in each region. Throws if there are none. */
std::map<double, std::vector<std::size_t>>
FindRegions(const LabelImage & atlas, const Grid & grid);

/** Says where a cluster on this grid lies: its sign, volume, mass, peak and regions. The atlas may be null. */
Cluster
LocateCluster(const VoxelCluster & cluster, const Grid & grid, const Atlas * atlas);
} // namespace itk::lot

#endif
