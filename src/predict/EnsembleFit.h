#ifndef lot_predict_EnsembleFit_h
#define lot_predict_EnsembleFit_h

#include "cohort/Folds.h"
#include "embed/RowStore.h"
#include "predict/Ensemble.h"

namespace itk::lot
{
/** An ensemble, and what it predicts of real scans when their subjects are held out of all its choices. */
struct FittedEnsemble
{
  Ensemble ensemble;
  Rows     rows;
  MatrixXd departures;
  /** Each subject's rows share a weight of one. */
  VectorXd rowWeights;
};

/** The model has its views. The descriptors are those of the local views' source. The targets are a column of numbers,
 * or an indicator for each class. */
FittedEnsemble
FitEnsemble(const MixtureModel & model,
            const RowStore &     descriptors,
            const FoldSource &   folds,
            const MatrixXd &     targets,
            const Execution &    execution);
} // namespace itk::lot

#endif
