#ifndef lot_grid_Coarsening_h
#define lot_grid_Coarsening_h

#include "grid/AxisOperator.h"

#include <map>

namespace itk::lot
{
/** Carries values between two grids that divide one box: up by linear interpolation, and down by its transpose, which
 * keeps totals. A result lasts until the next call. */
class Coarsening
{
public:
  const float *
  Gather(const float * values, const Shape & fine, const Shape & coarse, const Execution & execution);
  const float *
  Interpolate(const float * values, const Shape & coarse, const Shape & fine, const Execution & execution);

private:
  const AxisOperator &
  GetOperator(std::size_t axis, std::size_t inputs, std::size_t outputs);

  std::map<std::array<std::size_t, 3>, AxisOperator> m_Operators;
  OperatorChain                                      m_Chain;
};
} // namespace itk::lot

#endif
