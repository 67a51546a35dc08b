#ifndef lot_transport_exact_ExactSolver_h
#define lot_transport_exact_ExactSolver_h

#include "transport/Solver.h"

namespace itk::lot
{
/** The most voxels with mass, in the two images together, that the exact solver takes. */
constexpr std::size_t MostExactVoxels = 600'000;

/** The optimal plan of the linear program, its cost, and its barycentric map: each voxel goes to the mean of the
 * places that its mass goes to. Throws at once if the source is too large. */
std::unique_ptr<const Solver>
MakeExactSolver(const Density & source, const Execution & execution);
} // namespace itk::lot

#endif
