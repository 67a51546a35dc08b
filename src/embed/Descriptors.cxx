#include "embed/Descriptors.h"

#include "embed/Histogram.h"
#include "grid/Geometry.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{

/** Each axis, and both diagonals between each pair of axes. */
std::vector<std::array<float, 3>>
ListDirections(unsigned int dimension)
{
  std::vector<std::array<float, 3>> directions;
  for (std::size_t axis = 0; axis < dimension; ++axis)
  {
    directions.emplace_back()[axis] = 1;
    for (std::size_t other = 0; other < axis; ++other)
    {
      for (const float sign : { 1.0F, -1.0F })
      {
        directions.emplace_back()[axis] = std::sqrt(0.5F);
        directions.back()[other] = sign * std::sqrt(0.5F);
      }
    }
  }
  return directions;
}

void
TakeRoots(std::vector<float> & values)
{
  std::ranges::transform(values, values.begin(), [](float value) { return std::sqrt(std::max(value, 0.0F)); });
}

std::vector<float>
Multiply(std::vector<float> values, double factor)
{
  std::ranges::transform(values, values.begin(), [by = static_cast<float>(factor)](float value) { return by * value; });
  return values;
}

std::vector<float>
RootOfBlocks(const Blur & blocks, const std::vector<float> & mass)
{
  std::vector<float> roots;
  blocks.Apply(mass.data(), roots);
  TakeRoots(roots);
  return roots;
}
} // namespace

Describer::Describer(TangentSpace meanSpace, bool keepsTotals)
  : m_Space(std::move(meanSpace))
  , m_KeepsTotals(keepsTotals)
  , m_Blocks(m_Space.GetGrid().size, {}, FindBlock(m_Space.GetGrid(), MostBlocks))
  , m_MapScales(RootOfBlocks(m_Blocks, m_Space.GetWeights()))
  , m_EdgeBlocks(m_Space.GetGrid().size,
                 {},
                 FindBlock(m_Space.GetGrid(), m_Space.GetGrid().dimension == 2 ? 48 * 48 : 32 * 32 * 32))
  , m_EdgeSmoothing(m_EdgeBlocks.GetOutputShape(), { 0.4, 0.4, 0.4 })
  , m_EdgePooling(m_EdgeBlocks.GetOutputShape(), { 1.4, 1.4, 1.4 }, { 2, 2, 2 })
  , m_TemplateQuantiles(FindLogQuantiles(m_Space.GetTemplate().mass))
{
  std::ranges::transform(m_MapScales, m_MapScales.begin(), [](float root) { return root > 0 ? 1 / root : 0; });
}

std::size_t
Describer::GetLength(ViewKind kind) const
{
  if (kind == ViewKind::Histogram)
  {
    return NumberOfQuantiles;
  }
  const unsigned int dimension = m_Space.GetGrid().dimension;
  return kind == ViewKind::Edges ? 2 * ListDirections(dimension).size() * CountVoxels(m_EdgePooling.GetOutputShape())
                                 : m_MapScales.size() * (kind == ViewKind::Transport ? m_Space.CountChannels() : 1);
}

std::vector<float>
Describer::Describe(ViewKind kind, const Density & image, const TangentVector & vector) const
{
  if (kind == ViewKind::Transport)
  {
    return DescribeTransport(vector);
  }
  const double ratio = m_KeepsTotals ? image.total / m_Space.GetTemplate().total : 1;
  switch (kind)
  {
    case ViewKind::Voxels:
      return Multiply(RootOfBlocks(m_Blocks, image.mass), std::sqrt(ratio));
    case ViewKind::Edges:
      return Multiply(DescribeEdges(image), std::sqrt(std::sqrt(ratio)));
    default:
      return DescribeHistogram(image, ratio);
  }
}

std::vector<float>
Describer::DescribeHistogram(const Density & density, double ratio) const
{
  std::vector<float> rises = FindLogQuantiles(density.mass);
  std::transform(
    rises.begin(),
    rises.end(),
    m_TemplateQuantiles.begin(),
    rises.begin(),
    [offset = static_cast<float>(std::log(ratio))](float own, float usual) { return own - usual + offset; });
  return rises;
}

std::vector<float>
Describer::DescribeTransport(const TangentVector & vector) const
{
  const std::vector<float> & weights = m_Space.GetWeights();
  std::vector<float>         weighted(weights.size());
  std::vector<float>         descriptor;
  for (std::size_t channel = 0; channel < m_Space.CountChannels(); ++channel)
  {
    std::transform(
      weights.begin(), weights.end(), &vector.values[channel * weights.size()], weighted.begin(), std::multiplies<>());
    m_Blocks.Apply(weighted.data(), descriptor);
    float * added = &descriptor[channel * m_MapScales.size()];
    std::transform(m_MapScales.begin(), m_MapScales.end(), added, added, std::multiplies<>());
  }
  return descriptor;
}

std::vector<float>
Describer::DescribeEdges(const Density & density) const
{
  std::vector<float> smooth;
  m_EdgeSmoothing.Apply(RootOfBlocks(m_EdgeBlocks, density.mass).data(), smooth);
  const Shape &                     shape = m_EdgeBlocks.GetOutputShape();
  const Shape                       strides = Strides(shape);
  std::vector<std::array<float, 3>> gradients(smooth.size());
  ForEachVoxel(shape, [&](std::size_t voxel, const Shape & index) {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      gradients[voxel][axis] = smooth[voxel + (index[axis] + 1 < shape[axis] ? strides[axis] : 0)] -
                               smooth[voxel - (index[axis] > 0 ? strides[axis] : 0)];
    }
  });

  std::vector<float> vector;
  std::vector<float> rises(smooth.size());
  for (const auto & direction : ListDirections(density.grid.dimension))
  {
    for (const float sign : { 1.0F, -1.0F })
    {
      std::ranges::transform(gradients, rises.begin(), [&](const auto & gradient) {
        return std::max(0.0F,
                        sign * (gradient[0] * direction[0] + gradient[1] * direction[1] + gradient[2] * direction[2]));
      });
      m_EdgePooling.Apply(rises.data(), vector);
    }
  }
  TakeRoots(vector);
  return vector;
}
} // namespace itk::lot
