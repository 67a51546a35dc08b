#ifndef lot_predict_Fit_h
#define lot_predict_Fit_h

#include "cohort/Folds.h"
#include "embed/MapStore.h"
#include "predict/Model.h"

namespace itk::lot
{
Model
FitModel(const Cohort &           cohort,
         const FitOptions &       options,
         const PreparationSetup & setup,
         const Storage &          storage,
         Notes &                  notes,
         const Execution &        execution);

/** Prepares the scans for a fit. This is the first half of FitModel, for a caller that wants them too. */
MapStore
PrepareToFit(const Cohort &           cohort,
             const Outcome &          outcome,
             const FitOptions &       options,
             const PreparationSetup & setup,
             const Storage &          storage,
             Notes &                  notes,
             const Execution &        execution);

/** A model that is only to decide needs no controls, and no Gaussians in its planes unless its rule uses them. One
 * that is only to synthesize needs nothing but its planes. */
enum class FitScope : std::uint8_t
{
  Whole,
  Decision,
  Synthesis
};

/** Fits a model to scans that have been prepared. */
Model
FitModel(const MapStore &   store,
         const FoldSource & folds,
         const FitOptions & options,
         Notes &            notes,
         const Execution &  execution,
         FitScope           scope = FitScope::Whole);
} // namespace itk::lot

#endif
