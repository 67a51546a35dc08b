#ifndef lot_statistics_Clusters_h
#define lot_statistics_Clusters_h

#include "itkTransport/Raster.h"

namespace itk::lot
{
/** A voxel whose statistic passes a threshold, and by how much. The excess is negative below minus the threshold. */
struct Excess
{
  std::size_t voxel;
  float       value;
};

/** Voxels of one sign that are joined by their faces. */
struct VoxelCluster
{
  std::vector<std::size_t> voxels;
  std::size_t              peak{};
  /** This is the sum of the excesses, with their sign. */
  double mass{};
};

/** The voxels whose statistic is further from zero than the threshold. */
std::vector<Excess>
FindExcesses(const std::vector<float> & statistics, float threshold);

/** The excesses are in the order of their voxels, and the clusters in descending order of their unsigned mass. */
std::vector<VoxelCluster>
FindClusters(const Shape & shape, const std::vector<Excess> & excesses);

/** The unsigned mass of the first of those, or zero. */
double
FindLargestMass(const Shape & shape, const std::vector<Excess> & excesses);

/** A p-value for an image. It is a little low, so that 0.05 passes a user's threshold however that is written. */
float
ToStoredP(double p);
} // namespace itk::lot

#endif
