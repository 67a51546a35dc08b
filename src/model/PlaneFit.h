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

/** The members of a plane: their rows in its embedding, and in the cohort. */
struct Members
{
  Rows inEmbedding;
  Rows inCohort;
};

/** The columns have a row for each scan of the cohort. */
Traits
FitTraits(const Embedding & embedding,
          const Members &   members,
          const MapStore &  store,
          const MatrixXd &  columns,
          std::size_t       components,
          const Execution & execution);
} // namespace itk::lot

#endif
