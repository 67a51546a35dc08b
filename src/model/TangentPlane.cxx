#include "model/TangentPlane.h"

#include "base/Chunks.h"
#include "base/Error.h"
#include "base/VectorKernels.h"
#include "grid/Ceiling.h"

namespace itk::lot
{
TangentVector
GetLoading(const TangentPlane & plane, std::size_t component)
{
  if (component >= plane.variances.size())
  {
    Fail("there is no component ", component, " among the plane's ", plane.variances.size());
  }
  TangentVector loading{ std::vector<float>(plane.mean.values.size()) };
  const auto    length = static_cast<float>(plane.Loadings()(static_cast<EigenIndex>(component)));
  AddScaled(loading.values.data(), length, plane.Direction(component), loading.values.size());
  return loading;
}

Projection
Project(const TangentPlane & plane, TangentVector vector)
{
  vector.AddScaled(-1, plane.mean);
  const double             squaredNorm = plane.space.SquaredLength(vector);
  const std::vector<float> weighted = plane.space.Weigh(std::move(vector));
  VectorXd                 lengths = VectorXd::Zero(Count(plane.variances));
  ForEachChunk(weighted.size(), {}, [&](std::size_t at, std::size_t count) {
    for (EigenIndex component = 0; component < lengths.size(); ++component)
    {
      lengths(component) += Dot(&weighted[at], plane.Direction(component) + at, count);
    }
  });
  return { lengths, squaredNorm };
}

TangentVector
Reconstruct(const TangentPlane & plane, const VectorXd & lengths, const Execution & execution)
{
  TangentVector vector = plane.mean;
  ForEachChunk(vector.values.size(), execution, [&](std::size_t at, std::size_t count) {
    for (EigenIndex component = 0; component < lengths.size(); ++component)
    {
      AddScaled(&vector.values[at], static_cast<float>(lengths(component)), plane.Direction(component) + at, count);
    }
  });
  return vector;
}

double
MeasureLikeness(const TangentPlane & plane,
                const VectorXd &     lengths,
                const Density &      image,
                const Execution &    execution)
{
  constexpr double leastError = 1e-8;
  Density          fitted = plane.space.Exponential(Reconstruct(plane, lengths, execution), execution.Stage(0, 0));
  SpreadAbove(fitted, Peak(image));
  const std::size_t voxels = image.mass.size();
  AddScaled(fitted.mass.data(), -1, image.mass.data(), voxels);
  return -std::log(Dot(fitted.mass.data(), fitted.mass.data(), voxels) /
                     Dot(image.mass.data(), image.mass.data(), voxels) +
                   leastError);
}
} // namespace itk::lot
