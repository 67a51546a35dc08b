#ifndef lot_prepare_Survey_h
#define lot_prepare_Survey_h

#include "prepare/Preparation.h"
#include "statistics/Gram.h"

namespace itk::lot
{
/** Where the scans of a cohort have data, on the working grid. */
struct Survey
{
  /** The mean image, of unit mass. Each voxel comes from those scans that have data there. */
  VectorXd mean;
  /** For each scan, the voxels that it lacks, or an empty list if there are none. */
  std::vector<std::vector<bool>> missing;
  /** Whether the scans fill one region, as brains do and lesions or digits do not. Only then do zeros beyond a flat
   * face mean that a field of view ended there. */
  bool fillsOneRegion{};
};

Survey
SurveyScans(const Cohort &              cohort,
            const std::vector<Affine> & motions,
            const Preparation &         preparation,
            const Execution &           execution);
} // namespace itk::lot

#endif
