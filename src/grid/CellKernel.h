#ifndef lot_grid_CellKernel_h
#define lot_grid_CellKernel_h

#include "grid/Canvas.h"
#include "grid/Geometry.h"

namespace itk::lot
{
/** Some layers of a source image, and where their voxels go in the destination's continuous indices. Every voxel to
 * be moved has a neighbour on each side, with no mass if it lies outside the image, and a vector may overrun the end.
 */
struct CellSlab
{
  unsigned int dimension{};
  /** With the neighbours. */
  Shape                             shape{};
  std::vector<float>                mass;
  std::array<std::vector<float>, 3> position;
};

struct CellRules
{
  /** How a step along each axis of the source moves, where no neighbour tells. */
  Matrix3 unmoved{};
  /** A neighbour with no more than this share of a cell's mass does not shape the cell. */
  float faintShare{};
  /** Cells lighter than this are cut into fewer parts, since speckle in them hardly shows. */
  float typicalMass{};
  /** Whether the density slopes within a cell. That is sharper, but not linear in the masses. */
  bool isSloped{};
};

/** Deposits each cell as upright boxes with the centre and spread of its moved parts. One box for each tiles exactly
 * unless the map shears or turns, so only such cells are cut up. */
void
DepositCells(const CellSlab & slab, const CellRules & rules, Canvas & canvas);
} // namespace itk::lot

#endif
