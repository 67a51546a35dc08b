#ifndef lot_embed_Embedding_h
#define lot_embed_Embedding_h

#include "embed/MapStore.h"

namespace itk::lot
{
/** Images as points in a tangent space, with their inner products. */
struct Embedding
{
  TangentSpace space;
  RowStore     vectors;
  MatrixXd     gram;
};

Embedding
Embed(const MapStore & store, const TangentSpace & space, const Rows & rows, const Execution & execution);

/** The image at the mean of these rows' vectors. */
Density
FindMeanImage(const TangentSpace & space, const RowStore & vectors, const Rows & rows, const Execution & execution);

/** Embeds a whole cohort at its Wasserstein barycenter, the template at which the mean vector vanishes. */
Embedding
EmbedAtBarycenter(const MapStore & store, const MapOptions & options, const Execution & execution);
} // namespace itk::lot

#endif
