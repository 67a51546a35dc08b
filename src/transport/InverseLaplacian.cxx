#include "transport/InverseLaplacian.h"

#include <cmath>

namespace itk::lot
{
const InverseLaplacian::Transform &
InverseLaplacian::GetTransform(std::size_t axis, std::size_t length)
{
  if (const auto found = m_Transforms[axis].find(length); found != m_Transforms[axis].end())
  {
    return found->second;
  }
  const auto          size = static_cast<double>(length);
  const double        pi = std::acos(-1.0);
  std::vector<double> cosines(4 * length);
  for (std::size_t step = 0; step < cosines.size(); ++step)
  {
    cosines[step] = std::cos(pi * static_cast<double>(step) / (2 * size));
  }

  const std::size_t  modes = std::min(length, static_cast<std::size_t>(size * std::sqrt(m_Decay[axis]) / 2) + 1);
  std::vector<float> forward(modes * length);
  std::vector<float> backward(modes * length);
  std::vector<float> eigenvalues(modes);
  for (std::size_t mode = 0; mode < modes; ++mode)
  {
    eigenvalues[mode] = static_cast<float>((2 - 2 * cosines[2 * mode]) / m_Decay[axis]);
    const double norm = std::sqrt((mode == 0 ? 1 : 2) / size);
    for (std::size_t voxel = 0, phase = mode; voxel < length; ++voxel, phase += 2 * mode)
    {
      phase -= phase >= cosines.size() ? cosines.size() : 0;
      forward[mode * length + voxel] = backward[voxel * modes + mode] = static_cast<float>(norm * cosines[phase]);
    }
  }
  Transform transform{ { axis, length, std::move(forward) },
                       { axis, modes, std::move(backward) },
                       std::move(eigenvalues) };
  return m_Transforms[axis].emplace(length, std::move(transform)).first->second;
}

const float *
InverseLaplacian::Solve(const float * rightSide, const Shape & shape, const Execution & execution)
{
  const std::array  transforms{ &GetTransform(0, shape[0]), &GetTransform(1, shape[1]), &GetTransform(2, shape[2]) };
  const std::size_t axes = shape[2] > 1 ? 3 : 2;

  Shape   current = shape;
  float * values = m_Chain.Apply(transforms[0]->forward, rightSide, current, execution);
  for (std::size_t axis = 1; axis < axes; ++axis)
  {
    values = m_Chain.Apply(transforms[axis]->forward, values, current, execution);
  }

  float * wave = values;
  for (const float alongZ : transforms[2]->eigenvalues)
  {
    for (const float alongY : transforms[1]->eigenvalues)
    {
      for (const float alongX : transforms[0]->eigenvalues)
      {
        *wave++ /= alongX + alongY + alongZ;
      }
    }
  }
  values[0] = 0; // A constant changes no plan.

  for (std::size_t axis = axes; axis-- > 0;)
  {
    values = m_Chain.Apply(transforms[axis]->backward, values, current, execution);
  }
  return values;
}
} // namespace itk::lot
