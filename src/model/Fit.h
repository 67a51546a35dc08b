#ifndef lot_model_Fit_h
#define lot_model_Fit_h

#include "model/Model.h"

namespace itk::lot
{
Model
FitModel(const Cohort &           cohort,
         const FitOptions &       options,
         const PreparationSetup & setup,
         const Storage &          storage,
         Notes &                  notes,
         const Execution &        execution);

/** Its two halves, for a caller that wants the prepared scans too. */
MapStore
PrepareToFit(const Cohort &           cohort,
             const Classes &          classes,
             const FitOptions &       options,
             const PreparationSetup & setup,
             const Storage &          storage,
             Notes &                  notes,
             const Execution &        execution);
Model
FitModel(const MapStore &   store,
         const Classes &    classes,
         const Grouping &   subjects,
         const FitOptions & options,
         Notes &            notes,
         const Execution &  execution);
} // namespace itk::lot

#endif
