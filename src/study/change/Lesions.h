#ifndef lot_study_change_Lesions_h
#define lot_study_change_Lesions_h

#include "itkTransportChangeResult.h"
#include "base/Execution.h"
#include "study/change/Patch.h"

namespace itk::lot
{
struct Lesion
{
  LesionChange change;
  /** The uptake is what stands clear of the background in each scan. It is empty where the lesion is absent. */
  std::array<Patch, 2> uptake;
};

/** Finds and measures the lesions of the change's scans, or the regions if there are any. It sets the change's labels,
 * and may add notes. */
std::vector<Lesion>
MeasureLesions(Change & change, const ChangeOptions & options, const LabelImage * regions, const Execution & execution);
} // namespace itk::lot

#endif
