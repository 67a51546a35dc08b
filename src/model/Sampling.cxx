#include "model/Sampling.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "grid/Ceiling.h"
#include "model/Conditions.h"
#include "model/NaturalSample.h"
#include "statistics/Random.h"

#include <numbers>

namespace itk::lot
{
namespace
{
VectorXd
DrawNormal(EigenIndex count, Random & random)
{
  VectorXd numbers(count);
  std::generate_n(numbers.data(), count, [&] { return random.Normal(); });
  return numbers;
}

Code
DrawTraits(const TangentPlane & plane, const Conditions & conditions, double spread, Random & random)
{
  const Traits &   traits = plane.traits;
  const Gaussian   given = conditions.Complete(plane, random);
  const EigenIndex components = Count(plane.variances);
  const EigenIndex columns = given.mean.size() - components - Appearance::Length;
  const auto       draw = [&](const Gaussian & from) -> VectorXd {
    return from.mean + spread * from.factor * DrawNormal(from.factor.cols(), random);
  };
  // A Gaussian's tails would give values that no scan has. The columns are bounded first, so that the rest suits them.
  VectorXd drawn = draw(given);
  if (columns > 0)
  {
    VectorXd values = drawn.cwiseMax(traits.lowest).cwiseMin(traits.highest).head(columns);
    conditions.Impose(values);
    drawn = draw(traits.distribution.Given(AllRows(columns), values));
    drawn.head(columns) = values;
  }
  // The other bounds widen as far as the conditions move the mean.
  const VectorXd shift = given.mean - traits.distribution.mean;
  VectorXd bounded = drawn.cwiseMax(traits.lowest + shift.cwiseMin(0)).cwiseMin(traits.highest + shift.cwiseMax(0));
  bounded.head(columns) = drawn.head(columns);
  const VectorXd appearance = bounded.tail(Appearance::Length);
  return { 0,
           ToStd(drawn.segment(columns, components)),
           Appearance::FromVector(appearance).values.Sum() * VoxelVolume(plane.space.GetGrid()),
           Particulars{ ToStd((bounded - traits.distribution.mean).head(columns)),
                        ToStd(appearance),
                        static_cast<unsigned int>(random.Bits()),
                        spread },
           conditions.ToCells(bounded) };
}

void
CheckCode(const Code & code, const TangentPlane & plane, const Adjustment & conditions)
{
  if (code.coordinates.size() > plane.variances.size())
  {
    Fail("plane ", code.plane, " has ", plane.variances.size(), " components, not ", code.coordinates.size());
  }
  if (!(ToEigen(code.coordinates).array().abs() <= 1e3).all() || !(code.total >= 0 && std::isfinite(code.total)))
  {
    Fail("coordinates must lie within 1000 standard deviations, and a total must be finite and not negative");
  }
  if (const auto & own = code.particulars;
      own && (!plane.traits.IsFitted() || own->columns.size() != conditions.means.size() ||
              Count(own->appearance) != Appearance::Length))
  {
    Fail("the code was drawn from another model");
  }
}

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

Sample
MakePlainSample(const TangentPlane &  plane,
                const Code &          code,
                const TangentVector & vector,
                SampleParts           parts,
                const Execution &     execution)
{
  Density density = plane.space.Exponential(vector, execution);
  density.total = code.total > 0 ? code.total : plane.ExpectTotal(ToEigen(code.coordinates));
  SpreadAbove(density, std::max(static_cast<float>(plane.ceiling / density.total), Peak(plane.space.GetTemplate())));
  MapImages map;
  if (parts == SampleParts::ImageAndMap)
  {
    map = plane.space.ToMap(vector);
    ScaleToTotal(map, plane.space.GetTemplate(), density.total);
  }
  return { { code.plane, code.coordinates, density.total, {}, code.cells },
           {},
           ToImage(std::move(density)),
           std::move(map.field),
           std::move(map.growth),
           std::move(map.newMass) };
}
} // namespace

Code
Draw(const MixtureModel & model, const SampleOptions & options, const std::string & label, std::uint64_t number)
{
  Random              random(options.seed, number);
  const Rows          planes = model.FindPlanes(label);
  const Conditions    conditions(model, planes, options.given);
  std::vector<double> chances = Select(model.GetPlanePriors(), planes);
  for (std::size_t index = 0; index < planes.size(); ++index)
  {
    chances[index] *= conditions.FindLikelihood(model.planes[planes[index]]);
  }
  const auto           index = static_cast<unsigned int>(planes[random.Choose(chances)]);
  const TangentPlane & plane = model.planes[index];
  const double         scatter = options.spread * plane.totalScatter * random.Normal();

  Code code = plane.traits.IsFitted() ? DrawTraits(plane, conditions, options.spread, random)
                                      : Code{ 0, ToStd(options.spread * DrawNormal(Count(plane.variances), random)) };
  code.plane = index;
  if (options.draw == DrawKind::Gaussian || !code.particulars)
  {
    code.particulars.reset();
    code.total = plane.ExpectTotal(ToEigen(code.coordinates)) * std::exp(scatter);
  }
  return code;
}

Sample
Decode(const MixtureModel & model, const Code & code, const Execution & execution, SampleParts parts)
{
  const TangentPlane & plane = model.GetPlane(code.plane);
  CheckCode(code, plane, model.conditions);
  const VectorXd coordinates = ToEigen(code.coordinates);
  TangentVector  vector =
    Reconstruct(plane, coordinates.cwiseProduct(plane.Loadings().head(coordinates.size())), execution);
  Sample sample = code.particulars ? MakeNaturalSample(model, code, std::move(vector), parts, execution)
                                   : MakePlainSample(plane, code, vector, parts, execution);
  sample.label = model.labels[plane.classIndex];
  return sample;
}

Variation
DrawVariation(const MixtureModel &     model,
              const VariationOptions & options,
              const Grid &             grid,
              std::uint64_t            number,
              const Execution &        execution)
{
  if (model.noise.scans == 0)
  {
    Fail("the model has not learned how scans vary; fit it again, with at least two real subjects in a class");
  }
  if (grid.dimension != model.preparation.grid.dimension)
  {
    Fail("the image is ", grid.dimension, "D, but the model is ", model.preparation.grid.dimension, "D");
  }
  CheckGrid(grid);
  Random random(options.seed, number);
  // The scan has noise of its own, so another scan with its coordinates differs from it by twice the variance.
  return DrawVariation(model.noise, grid, std::numbers::sqrt2 * options.spread, random, execution);
}
} // namespace itk::lot
