#include "model/Sampling.h"

#include "statistics/Random.h"
#include "transport/Ceiling.h"
#include "transport/Error.h"
#include "transport/Pushforward.h"

namespace itk::lot
{
Code
Draw(const Model & model, const SampleOptions & options, const std::string & label, std::uint64_t number)
{
  std::vector<double> weights = model.GetPlanePriors();
  for (std::size_t plane = 0; !label.empty() && plane < weights.size(); ++plane)
  {
    weights[plane] *= model.planes[plane].classIndex == model.FindClass(label) ? 1 : 0;
  }
  Random random(options.seed, number);
  Code   code;
  code.plane = static_cast<unsigned int>(random.Choose(weights));
  const TangentPlane & plane = model.planes[code.plane];
  double               logarithm = plane.totalScatter * random.Normal();
  for (const double slope : plane.totalSlopes)
  {
    code.coordinates.push_back(random.Normal());
    logarithm += slope * code.coordinates.back();
  }
  code.total = plane.reference.total * std::exp(logarithm);
  return code;
}

Sample
Decode(const Model & model, const Code & code, const Execution & execution)
{
  const TangentPlane & plane = model.planes[code.plane];
  const Vector         lengths = Vector::NullaryExpr(
    Count(code.coordinates), [&](Index component) { return code.coordinates[component] * plane.Loading(component); });
  const Grid & grid = plane.reference.grid;
  Raster       field{ grid, Reconstruct(plane, lengths) };
  Density      density = Pushforward(plane.reference, field.values.data(), 1, grid, execution);
  density.total = code.total;
  SpreadAbove(density, std::max(static_cast<float>(plane.ceiling / code.total), Peak(plane.reference)));
  return { code, model.labels[plane.classIndex], ToImage(std::move(density)), std::move(field) };
}
} // namespace itk::lot
