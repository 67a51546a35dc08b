#ifndef lot_predict_NumberFit_h
#define lot_predict_NumberFit_h

#include "cohort/Folds.h"
#include "embed/RowStore.h"
#include "predict/Model.h"

namespace itk::lot
{
/** Throws unless the outcome's numbers, which are those of this column, can be learned. */
void
CheckNumbers(const FoldSource & folds, const std::string & column);

/** Fits the model's ensemble, scale and intervals. The descriptors are those of the local views' source. */
void
FitNumbers(Model & model, const RowStore & descriptors, const FoldSource & folds, const Execution & execution);
} // namespace itk::lot

#endif
