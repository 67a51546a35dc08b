#ifndef lot_transport_smooth_Multigrid_h
#define lot_transport_smooth_Multigrid_h

#include "grid/Coarsening.h"

namespace itk::lot
{
/** For each axis, a positive value for each cell. */
using Conductivities = std::array<std::vector<float>, 3>;

/** Roughly solves c x - div(k grad x) = b on a box of unit cells with insulating walls, by one V-cycle (Briggs, Henson
 * and McCormick, 2000). The time is linear in the cells. */
class Multigrid
{
public:
  /** The absorption c has a value for each cell, or is empty if it is zero. */
  void
  SetUp(const Shape & shape, Conductivities conductivities, std::vector<float> absorption, const Execution & execution);

  /** Without absorption, the right side must sum to zero. The result lasts until the next call. */
  const float *
  Solve(const float * rightSide, const Execution & execution);

private:
  struct Level
  {
    void
    SetUp(const Shape & cells, const Conductivities & conductivities);
    /** residual = rightSide - c solution + div(k grad solution). */
    void
    FindResidual(const Execution & execution);
    /** A step of Jacobi's method, from a residual. */
    void
    Relax(float weight, const float * from);

    Shape shape{};
    /** The solution and the links have this many zeros at each end, so that no loop tests for a wall. */
    std::size_t margin{};
    /** From each cell to the next along the axis. */
    Conductivities     links;
    std::vector<float> absorption;
    std::vector<float> inverseDiagonal;
    std::vector<float> solution;
    std::vector<float> rightSide;
    std::vector<float> residual;
  };

  const float *
  Cycle(std::size_t depth, const float * rightSide, const Execution & execution);

  std::vector<Level> m_Levels;
  std::size_t        m_Deepest{};
  Coarsening         m_Coarsening;
};
} // namespace itk::lot

#endif
