#ifndef lot_prepare_StandardSpace_h
#define lot_prepare_StandardSpace_h

#include "prepare/Preparation.h"

namespace itk::lot
{
/** Makes the setup's templates the target of registration, on the first one's grid. */
void
SetStandardSpace(const PreparationSetup & setup,
                 unsigned int             dimension,
                 Preparation &            preparation,
                 const Execution &        execution);

/** Finds out from a few of the scans whether they are heads that were never brought into one space, and notes it. */
void
CheckNormalisation(const Cohort & cohort, Preparation & preparation, Notes & notes, const Execution & execution);

/** Throws unless it is plain where an image of the common space lies, such as a mask or an atlas. */
void
RequireKnownSpace(const Preparation & preparation, const Grid & grid);
} // namespace itk::lot

#endif
