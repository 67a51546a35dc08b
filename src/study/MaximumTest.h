#ifndef lot_study_MaximumTest_h
#define lot_study_MaximumTest_h

#include "statistics/Clusters.h"
#include "statistics/Relabelling.h"
#include "study/Measurements.h"

namespace itk::lot
{
/** The tests of many places, with family-wise errors controlled by the maximum over them (Nichols and Holmes, 2002). */
struct PlaceTests
{
  /** For one effect and one channel these are values of t, and otherwise of F. They are zero where untested. */
  std::vector<float> statistics;
  bool               hasSigns{};
  /** For each place, this is its two-sided p-value alone. */
  std::vector<double> p;
  /** Clusters form above the threshold, and each has a p-value for its mass. */
  double                    threshold{};
  std::vector<VoxelCluster> clusters;
  std::vector<double>       clusterP;
};

/** A statistic without an effect would pass the clusters' threshold on one side with about the chance `tail`. If that
 * is zero, there are no clusters. */
PlaceTests
TestPlaces(const Measurements & measurements,
           const LinearModel &  model,
           const Relabellings & relabellings,
           double               tail,
           const MapStore &     store,
           const Execution &    execution);
} // namespace itk::lot

#endif
