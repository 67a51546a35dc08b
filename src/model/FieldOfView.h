#ifndef lot_model_FieldOfView_h
#define lot_model_FieldOfView_h

#include "transport/Pushforward.h"

namespace itk::lot
{
/** Where a scan has no data: at its NaN voxels, and beyond each face of its grid that cuts through the image. Beyond
 * a face at which the image has faded out, there is taken to be nothing rather than something unknown. */
class FieldOfView
{
public:
  explicit FieldOfView(const Raster & image);

  /** The voxels of a grid that are not wholly covered once the scan has moved. Empty if there are none. */
  std::vector<bool>
  FindMissing(const Grid & grid, const Affine & motion, const Execution & execution) const;

private:
  Grid m_Grid;
  /** Empty if there is no NaN. */
  std::vector<float> m_Unknown;
  /** For each axis, its low face and its high face. */
  std::array<std::array<bool, 2>, 3> m_IsCut{};
};

/** As Regrid, but mass that leaves the grid is dropped. */
Density
RegridInside(const Density &   density,
             const Grid &      grid,
             const Affine &    motion,
             const Execution & execution,
             Profile           profile = Profile::Sloped);

/** The share of each voxel of the grid that lies in a mask, which is its image's positive voxels. */
std::vector<float>
RegridMask(Raster mask, const Grid & grid, const Execution & execution);
} // namespace itk::lot

#endif
