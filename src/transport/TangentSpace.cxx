#include "transport/TangentSpace.h"

#include "base/VectorKernels.h"
#include "grid/Pushforward.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
std::vector<float>
MultiplyChannels(std::vector<float> values, const std::vector<float> & factors)
{
  for (std::size_t first = 0; first < values.size(); first += factors.size())
  {
    std::transform(factors.begin(), factors.end(), &values[first], &values[first], std::multiplies<>());
  }
  return values;
}
} // namespace

void
TangentVector::AddScaled(double factor, const TangentVector & term)
{
  lot::AddScaled(values.data(), static_cast<float>(factor), term.values.data(), values.size());
}

TangentSpace::TangentSpace(Density templateDensity, const MapOptions & options)
  : m_Template(std::make_shared<const Density>(std::move(templateDensity)))
  , m_Options(options)
{}

Density
TangentSpace::Exponential(const TangentVector & vector, const Execution & execution) const
{
  return Pushforward(*m_Template, vector.values.data(), 1, GetGrid(), execution);
}

Raster
TangentSpace::ToField(const TangentVector & vector) const
{
  return { GetGrid(), vector.values };
}

std::size_t
TangentSpace::CountDimensions() const
{
  const std::vector<float> & weights = GetWeights();
  return CountChannels() * std::count_if(weights.begin(), weights.end(), [](float weight) { return weight > 0; });
}

double
TangentSpace::GetResolution() const
{
  constexpr double voxelShare = 1e-3;
  const Grid &     grid = GetGrid();
  return std::pow(voxelShare * *std::min_element(grid.spacing.begin(), grid.spacing.begin() + grid.dimension), 2);
}

double
TangentSpace::SquaredLength(const TangentVector & vector) const
{
  const std::vector<float> & weights = GetWeights();
  double                     sum = 0;
  for (std::size_t first = 0; first < vector.values.size(); first += weights.size())
  {
    sum += WeightedDot(weights.data(), &vector.values[first], &vector.values[first], weights.size());
  }
  return sum;
}

std::vector<float>
TangentSpace::Weigh(TangentVector vector) const
{
  return MultiplyChannels(std::move(vector.values), GetWeights());
}

std::vector<float>
TangentSpace::ToEuclidean(TangentVector vector) const
{
  std::vector<float> roots = GetWeights();
  std::transform(roots.begin(), roots.end(), roots.begin(), [](float weight) { return std::sqrt(weight); });
  return MultiplyChannels(std::move(vector.values), roots);
}

TangentSpace::Logarithm::Logarithm(TangentSpace space, const Execution & execution)
  : m_Space(std::move(space))
  , m_Mapper(m_Space.GetTemplate(), m_Space.GetOptions(), execution)
{}

TangentVector
TangentSpace::Logarithm::operator()(const Density & image, const Execution & execution) const
{
  return { m_Mapper.Map(image, execution).field };
}
} // namespace itk::lot
