#include "model/TangentPlane.h"

#include "statistics/Ppca.h"
#include "transport/Chunks.h"
#include "transport/VectorKernels.h"

#include <algorithm>

namespace itk::lot
{
std::size_t
CountDimensions(const Density & reference)
{
  return reference.grid.dimension *
         std::count_if(reference.mass.begin(), reference.mass.end(), [](float mass) { return mass > 0; });
}

double
Resolution(const Grid & grid)
{
  return std::pow(1e-3 * *std::min_element(grid.spacing.begin(), grid.spacing.begin() + grid.dimension), 2);
}

TangentPlane
FitPlane(const Embedding &          embedding,
         const Rows &               rows,
         const std::vector<Scale> & scales,
         std::size_t                components,
         const Execution &          execution)
{
  const Ppca   ppca = FitPpca(Select(embedding.gram, rows, rows),
                            components,
                            CountDimensions(embedding.reference),
                            Resolution(embedding.reference.grid));
  TangentPlane plane;
  plane.reference = embedding.reference;
  plane.mean = Average(embedding.maps, rows, execution);
  plane.directions = Combine(embedding.maps, rows, ppca.coefficients, execution);
  plane.variances = ToStd(ppca.variances);
  plane.noise = ppca.noise;
  plane.totalVariance = ppca.totalVariance;
  plane.members = rows.size();
  for (const Scale & scale : scales)
  {
    plane.ceiling = std::max(plane.ceiling, scale.peak);
  }

  // The members' standardised coordinates are uncorrelated, so each slope is a covariance.
  Vector logarithms = Vector::NullaryExpr(Count(scales), [&](Index row) { return std::log(scales[row].total); });
  plane.reference.total = std::exp(logarithms.mean());
  logarithms.array() -= logarithms.mean();
  const Vector slopes = ppca.variances.cwiseSqrt().cwiseProduct(ppca.coefficients.transpose() * logarithms);
  plane.totalSlopes = ToStd(slopes);
  plane.totalScatter = std::sqrt(std::max(logarithms.array().square().mean() - slopes.squaredNorm(), 0.0));
  return plane;
}

void
WeightField(std::vector<float> & field, const Eigen::Ref<const Eigen::ArrayXf> & weights)
{
  Eigen::ArrayXXf::Map(field.data(), weights.size(), Count(field) / weights.size()).colwise() *= weights;
}

Projection
Project(const TangentPlane & plane, std::vector<float> field)
{
  AddScaled(field.data(), -1, plane.mean.data(), field.size());
  const double               squaredNorm = InnerProduct(plane.reference, field.data(), field.data());
  const std::vector<float> & mass = plane.reference.mass;
  WeightField(field, Eigen::ArrayXf::Map(mass.data(), Count(mass)));
  Vector lengths = Vector::Zero(Count(plane.variances));
  ForEachChunk(field.size(), {}, [&](std::size_t at, std::size_t count) {
    for (Index component = 0; component < lengths.size(); ++component)
    {
      lengths(component) += Dot(&field[at], plane.Direction(component) + at, count);
    }
  });
  return { lengths, squaredNorm };
}

std::vector<float>
Reconstruct(const TangentPlane & plane, const Vector & lengths, const Execution & execution)
{
  std::vector<float> field = plane.mean;
  ForEachChunk(field.size(), execution, [&](std::size_t at, std::size_t count) {
    for (Index component = 0; component < lengths.size(); ++component)
    {
      AddScaled(&field[at], static_cast<float>(lengths(component)), plane.Direction(component) + at, count);
    }
  });
  return field;
}
} // namespace itk::lot
