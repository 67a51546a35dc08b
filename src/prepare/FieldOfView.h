#ifndef lot_prepare_FieldOfView_h
#define lot_prepare_FieldOfView_h

#include "grid/Pushforward.h"
#include "prepare/PaddedFaces.h"

#include <algorithm>

namespace itk::lot
{
/** Where a scan has no data: at its NaN voxels, and beyond each face of its grid that cuts through the image. Beyond
 * a face at which the image has faded out, there is taken to be nothing rather than something unknown. */
class FieldOfView
{
public:
  FieldOfView(const Raster & image, bool findsPadding);

  /** The voxels of a grid that are not wholly covered once the scan has moved. Empty if there are none. */
  std::vector<bool>
  FindMissing(const Grid & grid, const Affine & motion, const Execution & execution) const;

  /** The faces beyond which the scan may have been padded with zeros, in the grid's indices. */
  std::vector<Face>
  GetPaddedFaces(const Grid & grid, const Affine & motion) const;

  /** Whether the scan may lack data where another image on its grid has mass. */
  bool
  MayLackPartOf(const Raster & other, double otherSum) const
  {
    return !m_Unknown.empty() || std::ranges::any_of(m_PaddedFaces, [&](const Face & face) {
      return face.SumBeyond(other.values.data(), m_Grid.size) >= LeastLostShare * otherSum;
    });
  }

private:
  Grid m_Grid;
  /** Empty if there is no NaN. */
  std::vector<float> m_Unknown;
  std::vector<Face>  m_CutFaces;
  std::vector<Face>  m_PaddedFaces;
};

/** Adds the voxels that the face does not cover to a list, which may be empty. */
void
MarkUncovered(const Face & face, const Shape & size, std::vector<bool> & missing);

/** Carries a share of each voxel, from 0 to 1, to another grid. */
std::vector<float>
RegridShares(std::vector<float> shares,
             const Grid &       from,
             const Grid &       to,
             const Affine &     motion,
             const Execution &  execution);
} // namespace itk::lot

#endif
