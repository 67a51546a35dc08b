#include "grid/Coarsening.h"

namespace itk::lot
{
const AxisOperator &
Coarsening::GetOperator(std::size_t axis, std::size_t inputs, std::size_t outputs)
{
  if (const auto found = m_Operators.find({ axis, inputs, outputs }); found != m_Operators.end())
  {
    return found->second;
  }
  const auto [cells, voxels] = std::minmax(inputs, outputs);
  const double       ratio = static_cast<double>(cells) / static_cast<double>(voxels);
  std::vector<float> weights(inputs * outputs);
  for (std::size_t voxel = 0; voxel < voxels; ++voxel)
  {
    const auto weight = [&, cells = cells](std::size_t cell) -> float & {
      cell = std::min(cell, cells - 1);
      return weights[inputs > outputs ? cell * inputs + voxel : voxel * inputs + cell];
    };
    const double position = std::max(0.0, (static_cast<double>(voxel) + 0.5) * ratio - 0.5);
    const auto   below = static_cast<std::size_t>(position);
    const auto   beyond = static_cast<float>(position - static_cast<double>(below));
    weight(below) += 1 - beyond;
    weight(below + 1) += beyond;
  }
  return m_Operators.try_emplace({ axis, inputs, outputs }, axis, inputs, std::move(weights)).first->second;
}

// Along x an operator costs most, so both directions take that axis while the others are coarse.

const float *
Coarsening::Gather(const float * values, const Shape & fine, const Shape & coarse, const Execution & execution)
{
  Shape shape = fine;
  for (std::size_t axis = 3; axis-- > 0;)
  {
    if (fine[axis] != coarse[axis])
    {
      values = m_Chain.Apply(GetOperator(axis, fine[axis], coarse[axis]), values, shape, execution);
    }
  }
  return values;
}

const float *
Coarsening::Interpolate(const float * values, const Shape & coarse, const Shape & fine, const Execution & execution)
{
  Shape shape = coarse;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (fine[axis] != coarse[axis])
    {
      values = m_Chain.Apply(GetOperator(axis, coarse[axis], fine[axis]), values, shape, execution);
    }
  }
  return values;
}
} // namespace itk::lot
