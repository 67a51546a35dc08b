#ifndef lot_embed_ViewFit_h
#define lot_embed_ViewFit_h

#include "embed/MapStore.h"
#include "embed/View.h"

namespace itk::lot
{
/** Variances below the resolution are dropped. The totals are empty unless they are to be used. */
View
FitView(const RowStore &            descriptors,
        const std::vector<double> & totals,
        double                      resolution,
        const Execution &           execution,
        std::size_t                 components = 100);

/** One kind of descriptor for each scan of a cohort, given its vectors in the space. */
RowStore
DescribeCohort(ViewKind             kind,
               const MapStore &     store,
               const TangentSpace & space,
               const RowStore &     vectors,
               const Execution &    execution);

/** Fits the view of those descriptors. */
View
FitView(ViewKind             kind,
        const MapStore &     store,
        const TangentSpace & space,
        const RowStore &     descriptors,
        const Execution &    execution);
} // namespace itk::lot

#endif
