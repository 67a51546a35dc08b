#ifndef lot_model_Embedding_h
#define lot_model_Embedding_h

#include "model/MapStore.h"

namespace itk::lot
{
/** Images as points in the tangent plane at a template. */
struct Embedding
{
  Density  reference;
  RowStore maps;
  Matrix   gram;
};

Embedding
Embed(const MapStore & store, Density reference, const Rows & rows, const Execution & execution);

/** The image at the mean of these maps from the template. */
Density
PushMean(const Density & reference, const RowStore & maps, const Rows & rows, const Execution & execution);

/** Embeds a whole cohort at its Wasserstein barycenter, the template at which the mean map vanishes. */
Embedding
EmbedAtBarycenter(const MapStore & store, const Execution & execution);
} // namespace itk::lot

#endif
