#include "transport/TangentSpace.h"

#include "base/VectorKernels.h"
#include "grid/Pushforward.h"

#include <algorithm>
#include <cmath>
#include <numeric>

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

TangentSpace::TangentSpace(Density templateDensity, const MapOptions & options, bool usesTotals)
  : m_Template(std::make_shared<const Density>(std::move(templateDensity)))
  , m_Options(ResolveReach(options, *m_Template))
  , m_UsesTotals(usesTotals)
{
  if (!HasGrowth())
  {
    return;
  }
  std::vector<float> weights = m_Template->mass;
  const auto         typical = static_cast<float>(Dot(weights.data(), weights.data(), weights.size()));
  for (const std::size_t voxel : Vicinity(*m_Template, m_Options.reach).FindRemoteVoxels(GetGrid()))
  {
    weights[voxel] = typical;
  }
  m_Weights = std::make_shared<const std::vector<float>>(std::move(weights));
}

auto
TangentSpace::GrowShares(const TangentVector & vector) const -> GrownMass
{
  // The displacement is its channel over q, which is cut off here as the mass vanishes.
  constexpr float    leastRoot = 0.1F;
  const std::size_t  voxels = m_Template->mass.size();
  const float *      mass = m_Template->mass.data();
  const float *      weights = GetWeights().data();
  const float *      rises = &vector.values[GetGrid().dimension * voxels];
  const auto         perRise = static_cast<float>(1 / m_Options.reach);
  Density            grown{ GetGrid(), std::vector<float>(voxels), m_Template->total };
  std::vector<float> inverseRoots(voxels);
  for (std::size_t voxel = 0; voxel < voxels; ++voxel)
  {
    const float rise = perRise * rises[voxel];
    const float root = std::max(0.0F, std::sqrt(mass[voxel]) + std::sqrt(weights[voxel]) * rise);
    const float inverse = 1 / std::max(1 + rise, leastRoot);
    grown.mass[voxel] = root * root;
    inverseRoots[voxel] = weights[voxel] == mass[voxel] ? inverse : 0;
  }
  return { std::move(grown), MultiplyChannels({ vector.values.data(), rises }, inverseRoots) };
}

auto
TangentSpace::Grow(TangentVector vector) const -> GrownMass
{
  if (!HasGrowth())
  {
    return { *m_Template, std::move(vector.values) };
  }
  auto [grown, field] = GrowShares(vector);
  const double ratio = std::reduce(grown.mass.begin(), grown.mass.end(), 0.0);
  if (!(ratio > 0))
  {
    // Only uniform fading leaves nothing at all, and that keeps the template's shape to the end.
    return { { GetGrid(), m_Template->mass, m_UsesTotals ? 0 : m_Template->total }, std::vector<float>(field.size()) };
  }
  Density density = ToDensity({ GetGrid(), std::move(grown.mass) });
  density.total = m_Template->total * (m_UsesTotals ? ratio : 1);
  return { std::move(density), std::move(field) };
}

Density
TangentSpace::Exponential(TangentVector vector, const Execution & execution) const
{
  const auto [grown, field] = Grow(std::move(vector));
  return Pushforward(grown, field.data(), 1, GetGrid(), execution);
}

MapImages
TangentSpace::ToMap(const TangentVector & vector) const
{
  if (!HasGrowth())
  {
    return { { GetGrid(), vector.values }, {}, {} };
  }
  auto [grown, field] = GrowShares(vector);
  const std::vector<float> & mass = m_Template->mass;
  Raster                     growth{ GetGrid(), std::vector<float>(mass.size()) };
  for (std::size_t voxel = 0; voxel < mass.size(); ++voxel)
  {
    const bool  isRemote = GetWeights()[voxel] != mass[voxel];
    const float old = isRemote ? std::min(grown.mass[voxel], mass[voxel]) : grown.mass[voxel];
    growth.values[voxel] = mass[voxel] > 0 ? old / mass[voxel] : 1;
    grown.mass[voxel] -= old;
  }
  return { { GetGrid(), std::move(field) }, std::move(growth), ToImage(std::move(grown)) };
}

Raster
TangentSpace::ToVelocity(const TangentVector & direction) const
{
  return { GetGrid(),
           { direction.values.data(), direction.values.data() + GetGrid().dimension * GetWeights().size() } };
}

Raster
TangentSpace::ToGrowthRate(const TangentVector & direction) const
{
  Raster rate{ GetGrid(), std::vector<float>(GetWeights().size()) };
  if (HasGrowth())
  {
    const float * rises = &direction.values[GetGrid().dimension * rate.values.size()];
    lot::AddScaled(rate.values.data(), static_cast<float>(2 / m_Options.reach), rises, rate.values.size());
  }
  return rate;
}

std::size_t
TangentSpace::CountDimensions() const
{
  const std::vector<float> & masses = m_Template->mass;
  return CountChannels() * std::count_if(masses.begin(), masses.end(), [](float mass) { return mass > 0; });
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

double
TangentSpace::SquaredEffect(const TangentVector & vector) const
{
  const std::vector<float> & mass = m_Template->mass;
  const double               uniform =
    HasGrowth() && !m_UsesTotals ? Dot(mass.data(), &vector.values[GetGrid().dimension * mass.size()], mass.size()) : 0;
  return SquaredLength(vector) - uniform * uniform;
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
  std::ranges::transform(roots, roots.begin(), [](float weight) { return std::sqrt(weight); });
  return MultiplyChannels(std::move(vector.values), roots);
}

TangentVector
TangentSpace::FromEuclidean(std::vector<float> values) const
{
  std::vector<float> factors = GetWeights();
  std::ranges::transform(factors, factors.begin(), [](float weight) { return weight > 0 ? 1 / std::sqrt(weight) : 0; });
  return { MultiplyChannels(std::move(values), factors) };
}

TangentSpace::Logarithm::Logarithm(TangentSpace space, const Execution & execution)
  : m_Space(std::move(space))
  , m_Mapper(m_Space.GetTemplate(), m_Space.GetOptions(), execution)
{}

TangentVector
TangentSpace::Logarithm::operator()(const Density & image, const Execution & execution) const
{
  const Density & templateDensity = m_Space.GetTemplate();
  TransportMap    map = m_Mapper.Map(image, execution, m_Space.HoldsTotals() ? image.total / templateDensity.total : 1);
  if (!m_Space.HasGrowth())
  {
    return { std::move(map.field) };
  }
  const std::size_t    voxels = templateDensity.mass.size();
  const float *        mass = templateDensity.mass.data();
  const float *        weights = m_Space.GetWeights().data();
  const auto           reach = static_cast<float>(m_Space.GetOptions().reach);
  std::vector<float>   rises = map.newMass.empty()
                                 ? std::vector<float>(voxels)
                                 : Regrid({ image.grid, std::move(map.newMass) }, templateDensity.grid, execution).mass;
  std::vector<float> & roots = map.growth;
  for (std::size_t voxel = 0; voxel < voxels; ++voxel)
  {
    const bool  isRemote = weights[voxel] != mass[voxel];
    const float share = isRemote ? mass[voxel] / weights[voxel] : 1;
    const float added = isRemote ? rises[voxel] / weights[voxel] : 0;
    const float root = std::sqrt(share * map.growth[voxel] + added);
    rises[voxel] = weights[voxel] > 0 ? reach * (root - std::sqrt(share)) : 0;
    roots[voxel] = isRemote ? 0 : root;
  }
  TangentVector vector{ MultiplyChannels(std::move(map.field), roots) };
  vector.values.insert(vector.values.end(), rises.begin(), rises.end());
  return vector;
}
} // namespace itk::lot
