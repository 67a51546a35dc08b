#ifndef lot_prepare_CommonSpace_h
#define lot_prepare_CommonSpace_h

#include "prepare/Preparation.h"

/** Both take the lattice from the preparation's grid, and set its extent. */
namespace itk::lot
{
/** For scans in one space: a grid that covers them, and the region where all have data. Throws if they share too
 * little. */
void
FitCommonSpace(const Cohort &              cohort,
               const std::vector<Grid> &   grids,
               const std::vector<Affine> & motions,
               Preparation &               preparation,
               Notes &                     notes,
               const Execution &           execution);

/** For scans aligned by their moments: their own grid if they share one and stay within it, or else one that covers
 * their mass. */
void
FitAlignedGrid(const Cohort &              cohort,
               const std::vector<Grid> &   grids,
               const std::vector<Affine> & motions,
               Preparation &               preparation,
               const Execution &           execution);
} // namespace itk::lot

#endif
