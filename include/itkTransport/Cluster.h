#ifndef itkTransport_Cluster_h
#define itkTransport_Cluster_h

#include "itkTransport/Estimate.h"
#include "itkTransport/Raster.h"

#include <string>

namespace itk::lot
{
constexpr double SignificanceLevel = 0.05;

/** A Cluster is a set of voxels, joined by their faces, whose statistic passes a threshold in one direction. */
struct Cluster
{
  /** The measure is `uptake`, `growth` or `displacement`. */
  std::string measure;
  /** The sign is 1 for a gain and -1 for a loss, and 0 if the test has no direction. */
  int sign{};
  /** The volume is in physical units, and the mass is the sum of the statistic's excess over the threshold. */
  double volume{};
  double mass{};
  /** The p-value is family-wise. */
  double p{ 1 };
  /** The peak is in RAS. */
  Triple peak{};
  double peakStatistic{};
  /** The effect is the mean over the cluster. It is in percent, except that a displacement is a length. */
  Estimate effect;
  /** Among three or more groups, the contrast names the two whose difference is the effect. */
  std::string contrast{};
  /** The regions are the atlas's, with the share of the cluster that each holds, largest first. */
  std::vector<std::string> regions{};
};
} // namespace itk::lot

#endif
