#include "model/Sampling.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "grid/Ceiling.h"
#include "statistics/Random.h"

namespace itk::lot
{
namespace
{
/** A sample's total is drawn apart from its vector, so the map's growth has to follow. */
void
ScaleToTotal(MapImages & map, const Density & templateDensity, double total)
{
  auto         growth = Eigen::ArrayXf::Map(map.growth.values.data(), Count(map.growth.values));
  auto         newMass = Eigen::ArrayXf::Map(map.newMass.values.data(), Count(map.newMass.values));
  const double present = templateDensity.total * Dot(growth.data(), templateDensity.mass.data(), growth.size()) +
                         VoxelVolume(templateDensity.grid) * newMass.cast<double>().sum();
  if (present > 0)
  {
    growth *= static_cast<float>(total / present);
    newMass *= static_cast<float>(total / present);
  }
}
} // namespace

Code
Draw(const MixtureModel & model, const SampleOptions & options, const std::string & label, std::uint64_t number)
{
  Random     random(options.seed, number);
  const Rows planes = model.FindPlanes(label);
  Code       code;
  code.plane = static_cast<unsigned int>(planes[random.Choose(Select(model.GetPlanePriors(), planes))]);
  const TangentPlane & plane = model.planes[code.plane];
  const double         scatter = options.spread * plane.totalScatter * random.Normal();
  for (std::size_t component = 0; component < plane.variances.size(); ++component)
  {
    code.coordinates.push_back(options.spread * random.Normal());
  }
  code.total = plane.ExpectTotal(ToEigen(code.coordinates)) * std::exp(scatter);
  return code;
}

Sample
Decode(const MixtureModel & model, const Code & code, const Execution & execution)
{
  const TangentPlane & plane = model.GetPlane(code.plane);
  const VectorXd       coordinates = ToEigen(code.coordinates);
  if (code.coordinates.size() > plane.variances.size())
  {
    Fail("plane ", code.plane, " has ", plane.variances.size(), " components, not ", code.coordinates.size());
  }
  if (!(coordinates.array().abs() <= 1e3).all() || !(code.total >= 0 && std::isfinite(code.total)))
  {
    Fail("coordinates must lie within 1000 standard deviations, and a total must be finite and not negative");
  }
  const TangentVector vector =
    Reconstruct(plane, coordinates.cwiseProduct(plane.Loadings().head(coordinates.size())), execution);
  Density density = plane.space.Exponential(vector, execution);
  density.total = code.total > 0 ? code.total : plane.ExpectTotal(coordinates);
  SpreadAbove(density, std::max(static_cast<float>(plane.ceiling / density.total), Peak(plane.space.GetTemplate())));
  MapImages map = plane.space.ToMap(vector);
  ScaleToTotal(map, plane.space.GetTemplate(), density.total);
  return { { code.plane, code.coordinates, density.total },
           model.labels[plane.classIndex],
           ToImage(std::move(density)),
           std::move(map.field),
           std::move(map.growth),
           std::move(map.newMass) };
}
} // namespace itk::lot
