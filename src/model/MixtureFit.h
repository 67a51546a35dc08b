#ifndef lot_model_MixtureFit_h
#define lot_model_MixtureFit_h

#include "cohort/Folds.h"
#include "embed/Embedding.h"
#include "model/MixtureModel.h"

namespace itk::lot
{
/** The number of components for each plane. By default it is twenty, or fewer if a plane would take over 160 MB. */
std::size_t
CountComponents(const FitOptions & options, const Grid & grid);

struct Templates
{
  /** The members of each plane, to which its Gaussian has yet to be fitted. */
  std::vector<Rows> clusters;
  /** The descriptors from which the local views are computed. */
  RowStore localSource{ 0, 0 };
};

/** Embeds the cohort at its mean image, fits the views there, clusters each class, and gives each cluster a plane with
 * a template. */
Templates
FindTemplates(MixtureModel & model, const MapStore & store, const FoldSource & folds, const Execution & execution);
} // namespace itk::lot

#endif
