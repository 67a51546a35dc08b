#ifndef lot_io_VariedFolder_h
#define lot_io_VariedFolder_h

#include "io/images/ImageFile.h"
#include "model/MixtureModel.h"

namespace itk::lot
{
struct VariationRecipe
{
  const MixtureModel & model;
  VariationOptions     options;
  /** Each scan gives this many images. */
  std::size_t count{};
  ImageFormat format{};
  /** The segmentations that these columns name are carried along, as are the scans' masks. */
  std::vector<std::string> segmentations;
};

/** Writes the images, their segmentations, and cohort.csv with these columns of the cohort. */
void
WriteVariedScans(const Cohort &                   cohort,
                 const std::vector<std::string> & columns,
                 const VariationRecipe &          recipe,
                 const Path &                     folder,
                 const Execution &                execution);
} // namespace itk::lot

#endif
