#ifndef lot_study_change_Basins_h
#define lot_study_change_Basins_h

#include "study/change/Patch.h"

namespace itk::lot
{
/** A Basin is the voxels from which the steepest ascent ends at one peak. */
struct Basin
{
  /** The voxels run from the peak downwards. */
  VoxelList voxels;
  /** The base is the level at which the island that holds the basin becomes background. */
  float base{};
  /** The saddle is the level at which it meets higher ground, in the parent. An island's highest basin has no parent,
   * and its saddle is its base. */
  float                      saddle{};
  std::optional<std::size_t> parent{};
};

/** Lowers a level through the image, down to the floor. An island above the level becomes background once it has
 * `mostVoxels`, or touches one that has. The basins come in descending order of their peaks. */
std::vector<Basin>
FindBasins(const Raster & image, float floor, std::size_t mostVoxels);
} // namespace itk::lot

#endif
