#ifndef itkTransportDeviationResult_h
#define itkTransportDeviationResult_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/Cluster.h"
#include "itkTransport/Options.h"

namespace itk::lot
{
/** DeviationOptions says how scans are compared with a model's controls. */
struct DeviationOptions
{
  /** This label names the controls. It may be empty if the model has one class, or one that is plainly negative. */
  std::string controls;
  /** The memory is in gigabytes. It limits how many scans are compared at once, and whether their images are kept. */
  double memory{ 2 };
};

LinearOptimalTransport_EXPORT std::vector<Option>
Declare(DeviationOptions & options);

/** DeviationImages lie in the model's common space. */
struct DeviationImages
{
  /** The scan is as the model prepares it. */
  Raster scan;
  Raster z;
  /** The change is from what the controls lead one to expect. It is zero where they have next to no uptake. */
  Raster percentChange;
};

/** A Deviation says where one scan differs from the controls. */
struct Deviation
{
  /** The strongest deviation holds the z-map's peak, and its p is that of the whole scan. It is the first of the
   * clusters, or else a single voxel without an effect. */
  Cluster strongest;
  /** The clusters are the voxels beyond the controls' threshold, highest peak first. Each has the p of its peak. */
  std::vector<Cluster> clusters;
  /** Each flag is a reason not to trust the result. */
  std::vector<std::string> flags;
  /** The error says why there is no result at all. */
  std::string error;
};
} // namespace itk::lot

#endif
