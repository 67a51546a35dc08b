#ifndef lot_model_PlaneFit_h
#define lot_model_PlaneFit_h

#include "embed/Embedding.h"
#include "model/TangentPlane.h"

namespace itk::lot
{
/** The geometric mean of the totals. */
double
FindTypicalTotal(const std::vector<Scale> & scales);

/** Fits PPCA to these rows of the embedding, whose scales are given in the same order. */
TangentPlane
FitPlane(const Embedding &          embedding,
         const Rows &               rows,
         const std::vector<Scale> & scales,
         std::size_t                components,
         const Execution &          execution);
} // namespace itk::lot

#endif
