#ifndef lot_report_Slice_h
#define lot_report_Slice_h

#include "grid/Geometry.h"

namespace itk::lot
{
/** A plane of square pixels along the world's axes, through a grid. */
struct Slice
{
  const char * name{};
  /** The world axes that run right and down the page. The last runs up. */
  std::size_t across{};
  std::size_t down{};
  /** The anatomical directions at its left and right, if they are known. */
  std::array<const char *, 2> marks{};
  std::size_t                 columns{};
  std::size_t                 rows{};

  /** For each pixel, the nearest voxel, if it lies in the grid. */
  std::vector<std::optional<std::size_t>> voxels{};
};

/** The plane of a 2D grid, or the axial, coronal and sagittal planes of a volume through a point. */
std::vector<Slice>
MakeSlices(const Grid & grid, const Triple & centre);
} // namespace itk::lot

#endif
