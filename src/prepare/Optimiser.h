#ifndef lot_prepare_Optimiser_h
#define lot_prepare_Optimiser_h

#include "grid/Geometry.h"

namespace itk::lot
{
/** One stage of a registration, by ITK's correlation metric and gradient descent. It uses one thread and no random
 * numbers, so it always gives the same result. */
struct OptimiserStage
{
  /** Their grids are in units in which a turn and a shift are parameters of the same size. */
  Raster target;
  Raster scan;
  /** The images are compared at these points of the target, or at all its voxels if there are none. */
  std::vector<Triple> points;
  bool                isAffine{};
  double              firstStep{};

  /** Both maps take the target's points to the scan's. The start is rigid unless the stage is affine. */
  Affine
  Run(const Affine & start) const;
};
} // namespace itk::lot

#endif
