#ifndef lot_study_RegionMeans_h
#define lot_study_RegionMeans_h

#include "itkTransport/Atlas.h"
#include "prepare/Preparation.h"

namespace itk::lot
{
/** One scan's mean in one region of an atlas. */
struct RegionMean
{
  double label{};
  /** It is over the part that is covered, and NaN if there is none. */
  double mean{};
  /** This counts voxels of the working grid. */
  std::size_t voxels{};
  /** This is the share of the region that lies on the grid, in the masks, and where there is data. */
  double coverage{};
};

/** Measures prepared scans in the regions of an atlas. Threads may share one. */
class RegionMeter
{
public:
  /** Throws unless the atlas is known to lie in the preparation's space. */
  RegionMeter(const Atlas & atlas, const Preparation & preparation);

  /** The image is the prepared scan in its units. Each region of the atlas gets a result, in the order of the labels.
   */
  std::vector<RegionMean>
  Measure(const Scan & scan, const PreparedScan & prepared, const Raster & image, const Execution & execution) const;

private:
  /** Returns the share of each working voxel that the scan's data fills. */
  Raster
  FindCover(const Scan & scan, const PreparedScan & prepared, const Execution & execution) const;

  /** This smooths and masks a cover as the scans are smoothed and masked. */
  Preparation                                m_Preparation;
  ReadOptions                                m_Read;
  std::map<double, std::vector<std::size_t>> m_Voxels;
  std::map<double, double>                   m_SharesOnGrid;
};
} // namespace itk::lot

#endif
