#include "grid/Blur.h"

#include "grid/Geometry.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
std::vector<double>
MakeGaussianTaps(double sigma)
{
  if (sigma * sigma <= 0.5)
  {
    return { 1 - sigma * sigma, sigma * sigma / 2 };
  }
  std::vector<double> taps(static_cast<std::size_t>(4 * sigma) + 2);
  double              sum = -1;
  for (std::size_t step = 0; step < taps.size(); ++step)
  {
    taps[step] = std::exp(-std::pow(static_cast<double>(step) / sigma, 2) / 2);
    sum += 2 * taps[step];
  }
  std::ranges::transform(taps, taps.begin(), [sum](double tap) { return tap / sum; });
  return taps;
}

Blur::Blur(const Shape & shape, const Triple & sigma, const Shape & block)
  : m_Input(shape)
  , m_Output(CountBlocks(shape, block))
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (shape[axis] == 1 || (sigma[axis] == 0 && block[axis] == 1))
    {
      continue;
    }
    const auto length = static_cast<int>(shape[axis]);
    // Any wider, and the line is flat anyway.
    const std::vector<double> taps = MakeGaussianTaps(std::min(sigma[axis], 2.0 * length));
    const auto                reach = static_cast<int>(taps.size()) - 1;
    std::vector<float>        weights(m_Output[axis] * length);
    for (int from = 0; from < length; ++from)
    {
      for (int step = -reach; step <= reach; ++step)
      {
        const int wrapped = ((from + step) % (2 * length) + 2 * length) % (2 * length);
        const int to = std::min(wrapped, 2 * length - 1 - wrapped);
        weights[to / block[axis] * length + from] += static_cast<float>(taps[std::abs(step)]);
      }
    }
    m_Steps.emplace_back(axis, length, std::move(weights));
  }
}

void
Blur::Apply(const float * input, std::vector<float> & output, const Execution & execution) const
{
  thread_local OperatorChain chain;
  Shape                      shape = m_Input;
  for (const AxisOperator & step : m_Steps)
  {
    input = chain.Apply(step, input, shape, execution);
  }
  output.insert(output.end(), input, input + CountVoxels(shape));
}

Shape
FindBlock(const Grid & grid, std::size_t mostBlocks)
{
  Shape  block{ 1, 1, 1 };
  double side = *std::min_element(grid.spacing.begin(), grid.spacing.begin() + grid.dimension);
  for (; CountVoxels(CountBlocks(grid.size, block)) > mostBlocks; side *= 1.1)
  {
    for (std::size_t axis = 0; axis < grid.dimension; ++axis)
    {
      block[axis] = std::clamp<std::size_t>(std::lround(side / grid.spacing[axis]), 1, grid.size[axis]);
    }
  }
  return block;
}

Grid
GridOfBlocks(const Grid & grid, const Shape & block)
{
  Grid blocks = grid;
  blocks.size = CountBlocks(grid.size, block);
  Triple first{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    blocks.spacing[axis] *= ToPoint(block)[axis];
    first[axis] = (ToPoint(block)[axis] - 1) / 2;
  }
  blocks.origin = IndexToWorld(grid)(first);
  return blocks;
}

Blur
MakeSmoothing(const Grid & grid, double fwhm)
{
  const double sigma = fwhm / std::sqrt(8 * std::log(2.0));
  return { grid.size, { sigma / grid.spacing[0], sigma / grid.spacing[1], sigma / grid.spacing[2] } };
}
} // namespace itk::lot
