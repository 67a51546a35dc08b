#include "model/Variation.h"

#include "base/Chunks.h"
#include "grid/AxisOperator.h"
#include "grid/Unfold.h"
#include "grid/Warp.h"
#include "statistics/Gram.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
/** Draws a smooth process as a sum of Gaussian bumps of random heights, one axis at a time. */
class ProcessSampler
{
public:
  ProcessSampler(const Grid & grid, double length)
  {
    constexpr double bumpsBeyond = 2;
    for (std::size_t axis = 0; axis < grid.dimension; ++axis)
    {
      // Bumps lie one length apart, but need be no denser than the voxels.
      const double perVoxel = std::min(1.0, grid.spacing[axis] / length);
      const auto   voxels = static_cast<EigenIndex>(grid.size[axis]);
      const auto   bumps = static_cast<EigenIndex>(perVoxel * static_cast<double>(voxels) + 2 * bumpsBeyond + 1);
      const auto   distances =
        FloatRows::NullaryExpr(voxels, bumps, [&](EigenIndex voxel, EigenIndex bump) {
          return static_cast<float>(perVoxel * static_cast<double>(voxel) + bumpsBeyond - static_cast<double>(bump));
        }).eval();
      constexpr float farthest = 3;
      FloatRows       weights = (distances.array().abs() < farthest).select((-distances.array().square()).exp(), 0);
      weights.rowwise().normalize();
      m_Bumps[axis] = bumps;
      m_Steps.emplace_back(axis, bumps, std::vector<float>(weights.data(), weights.data() + weights.size()));
    }
  }

  /** The result lasts until this thread's next draw. */
  const float *
  Draw(double deviation, Random & random, const Execution & execution) const
  {
    std::vector<float> heights(CountVoxels(m_Bumps));
    std::ranges::generate(heights, [&] { return deviation * random.Normal(); });
    thread_local OperatorChain chain;
    Shape                      shape = m_Bumps;
    const float *              values = chain.Apply(m_Steps[0], heights.data(), shape, execution);
    for (std::size_t axis = 1; axis < m_Steps.size(); ++axis)
    {
      values = chain.Apply(m_Steps[axis], values, shape, execution);
    }
    return values;
  }

private:
  Shape                     m_Bumps{ 1, 1, 1 };
  std::vector<AxisOperator> m_Steps;
};
} // namespace

std::vector<float>
Variation::Apply(const float * values, const Execution & execution) const
{
  std::vector<float> varied = WarpValues(values, field, execution);
  std::transform(varied.begin(), varied.end(), growth.begin(), varied.begin(), std::multiplies<>());
  return varied;
}

Variation
DrawVariation(const NoiseModel & noise, const Grid & grid, double spread, Random & random, const Execution & execution)
{
  const std::size_t voxels = CountVoxels(grid.size);
  Variation         variation{ { grid, std::vector<float>(grid.dimension * voxels) }, std::vector<float>(voxels) };

  const ProcessSampler displacement(grid, noise.displacement.length);
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    // The entries are alike in any orientation, so they can be drawn along the grid's own axes.
    Triple slopes{};
    double start = spread * noise.shift * random.Normal();
    for (std::size_t along = 0; along < grid.dimension; ++along)
    {
      slopes[along] = spread * noise.strain * grid.spacing[along] * random.Normal();
      start -= slopes[along] * (ToPoint(grid.size)[along] - 1) / 2;
    }
    const float * smooth = displacement.Draw(spread * noise.displacement.deviation, random, execution);
    float *       component = &variation.field.values[axis * voxels];
    const auto    ramp = Eigen::ArrayXf::LinSpaced(static_cast<EigenIndex>(grid.size[0]),
                                                   0,
                                                   static_cast<float>(slopes[0] * (ToPoint(grid.size)[0] - 1)))
                           .eval();
    ForEachVoxel({ 1, grid.size[1], grid.size[2] }, [&](std::size_t row, const Shape & index) {
      const auto offset = static_cast<float>(start + slopes[1] * ToPoint(index)[1] + slopes[2] * ToPoint(index)[2]);
      Eigen::ArrayXf::Map(component + row * grid.size[0], ramp.size()) =
        Eigen::ArrayXf::Map(smooth + row * grid.size[0], ramp.size()) + ramp + offset;
    });
  }
  Unfold(variation.field, {}, 0, execution);

  const double  deviation = spread * noise.logGrowth.deviation;
  const float * logGrowth = ProcessSampler(grid, noise.logGrowth.length).Draw(deviation, random, execution);
  // A factor's mean is then 1.
  const auto bias = static_cast<float>(deviation * deviation / 2);
  ForEachChunk(voxels, execution, [&](std::size_t first, std::size_t count) {
    const auto size = static_cast<EigenIndex>(count);
    Eigen::ArrayXf::Map(&variation.growth[first], size) = (Eigen::ArrayXf::Map(logGrowth + first, size) - bias).exp();
  });
  return variation;
}
} // namespace itk::lot
