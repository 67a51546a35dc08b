#include "embed/LocalView.h"

#include "base/VectorKernels.h"
#include "grid/Geometry.h"
#include "transport/Vicinity.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
double
FindReach(const TangentSpace & space)
{
  return space.HasGrowth() ? space.GetOptions().reach
                           : ResolveReach(MakeGrowingMapOptions(), space.GetTemplate()).reach;
}

/** A window wider than the image would only cost time. */
Triple
InVoxels(const Grid & grid, double length)
{
  Triple voxels{};
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    voxels[axis] = std::min(length / grid.spacing[axis], static_cast<double>(grid.size[axis]));
  }
  return voxels;
}

/** Windows lie about one standard deviation apart. */
Shape
FindStep(const Grid & grid, double sigma)
{
  const Triple voxels = InVoxels(grid, sigma);
  Shape        step{};
  std::ranges::transform(voxels, step.begin(), [](double each) { return std::max(1L, std::lround(each)); });
  return step;
}
} // namespace

LocalView::LocalView(const TangentSpace & meanSpace, std::size_t scale)
  : m_Grid(meanSpace.GetGrid())
  , m_Block(FindBlock(m_Grid, MostBlocks))
  , m_Blocks(GridOfBlocks(m_Grid, m_Block))
  , m_Sigma(LocalWidths.at(scale) * FindReach(meanSpace))
  , m_Step(FindStep(m_Blocks, m_Sigma))
  , m_Windows(m_Blocks.size, InVoxels(m_Blocks, m_Sigma), m_Step)
{
  const Blur blocks(m_Grid.size, {}, m_Block);
  blocks.Apply(meanSpace.GetWeights().data(), m_Roots);
  m_Windows.Apply(m_Roots.data(), m_Scales);
  std::ranges::transform(m_Roots, m_Roots.begin(), [](float weight) { return std::sqrt(weight); });
  std::ranges::transform(
    m_Scales, m_Scales.begin(), [](float weight) { return weight > 0 ? 1 / std::sqrt(weight) : 0; });

  std::vector<float> inBlocks;
  std::vector<float> inWindows;
  blocks.Apply(meanSpace.GetTemplate().mass.data(), inBlocks);
  m_Windows.Apply(inBlocks.data(), inWindows);
  m_Masses.assign(inWindows.begin(), inWindows.end());
}

Rows
LocalView::ListWindows() const
{
  constexpr double leastShare = 0.02;
  const VectorXd   masses = ToEigen(m_Masses);
  return FindPositiveEntries(masses.array() - leastShare * masses.squaredNorm());
}

double
LocalView::GetWidth() const
{
  return std::sqrt(8 * std::log(2.0)) * m_Sigma;
}

std::vector<float>
LocalView::Describe(const std::vector<float> & source) const
{
  // The growth is the last channel.
  std::vector<float> weighted(m_Roots.size());
  std::transform(
    m_Roots.begin(), m_Roots.end(), &source[source.size() - m_Roots.size()], weighted.begin(), std::multiplies<>());
  std::vector<float> windows;
  m_Windows.Apply(weighted.data(), windows);
  std::transform(windows.begin(), windows.end(), m_Scales.begin(), windows.begin(), std::multiplies<>());
  return windows;
}

std::vector<float>
LocalView::ToVoxels(const std::vector<double> & values) const
{
  const Shape        strides = Strides(m_Windows.GetOutputShape());
  std::vector<float> steps(CountVoxels(m_Grid.size));
  Triple             sigma{};
  ForEachVoxel(m_Grid.size, [&](std::size_t voxel, const Shape & index) {
    std::size_t window = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      window += index[axis] / (m_Block[axis] * m_Step[axis]) * strides[axis];
    }
    steps[voxel] = static_cast<float>(values[window]);
  });
  for (std::size_t axis = 0; axis < m_Grid.dimension; ++axis)
  {
    sigma[axis] = static_cast<double>(m_Block[axis] * m_Step[axis] - 1) / 2;
  }
  std::vector<float> smooth;
  Blur(m_Grid.size, sigma).Apply(steps.data(), smooth);
  return smooth;
}
} // namespace itk::lot
