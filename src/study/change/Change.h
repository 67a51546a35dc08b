#ifndef lot_study_change_Change_h
#define lot_study_change_Change_h

#include "itkTransportChangeResult.h"
#include "prepare/Preparation.h"

namespace itk::lot
{
/** Compares two scans of one patient. The regions are optional. Throws unless the scans' totals can be compared. */
Change
MeasureChange(const Cohort &           pair,
              const ChangeOptions &    options,
              const PreparationSetup & setup,
              const LabelImage *       regions,
              const Execution &        execution);
} // namespace itk::lot

#endif
