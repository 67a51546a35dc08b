#ifndef lot_transport_smooth_Preconditioner_h
#define lot_transport_smooth_Preconditioner_h

#include "transport/smooth/Multigrid.h"
#include "transport/smooth/Pyramid.h"
#include "transport/smooth/QuasiNewton.h"

namespace itk::lot
{
/** Adds to Sinkhorn's step the long waves that it would take thousands of steps to find.
 *
 * On those, the semi-dual's Hessian is 2 slack b - div(k grad), where along each axis k = b s / (2 decay), b is the
 * target's mass, and s is how much the map stretches what arrives there. That is solved on cells as wide as the
 * Gaussian. */
class Preconditioner
{
public:
  explicit Preconditioner(const Triple & decay)
    : m_Decay(decay)
  {}

  /** The sums are K v. `typicalMass` is that of a voxel in a dense part of either image. Caution suits a map
   * that tears between a few heavy voxels, which no diffusion describes. */
  void
  SetUp(const MassBox &    target,
        const WideBuffer & sums,
        double             typicalMass,
        double             slack,
        bool               isCautious,
        const Execution &  execution);

  /** Improves the guess. */
  void
  Apply(Slope & slope, const Execution & execution);

private:
  /** The voxel in which a point of a cell lies, along one axis. */
  std::size_t
  FindVoxel(std::size_t axis, std::size_t cell, double fraction) const;
  std::vector<float>
  MeasureStretch(const std::vector<double> & logSums, std::size_t axis) const;
  void
  BoostCompressedCells(const Conductivities & stretch, const float * masses);

  Triple     m_Decay;
  Shape      m_Voxels{};
  Shape      m_Cells{};
  Triple     m_CellWidth{};
  Coarsening m_Coarsening;
  Multigrid  m_Multigrid;
  /** The voxels at which Sinkhorn's step is too short, and by what factor. */
  std::vector<std::pair<std::size_t, float>> m_Boosts;
};
} // namespace itk::lot

#endif
