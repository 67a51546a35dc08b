#include "model/PlaneFit.h"

#include "statistics/Ppca.h"

namespace itk::lot
{
namespace
{
VectorXd
LogTotals(const std::vector<Scale> & scales)
{
  return VectorXd::NullaryExpr(Count(scales), [&](EigenIndex row) { return std::log(scales[row].total); });
}
} // namespace

double
FindTypicalTotal(const std::vector<Scale> & scales)
{
  return std::exp(LogTotals(scales).mean());
}

TangentPlane
FitPlane(const Embedding &          embedding,
         const Rows &               rows,
         const std::vector<Scale> & scales,
         std::size_t                components,
         const Execution &          execution)
{
  const Ppca ppca = FitPpca(
    Select(embedding.gram, rows, rows), components, embedding.space.CountDimensions(), embedding.space.GetResolution());
  TangentPlane plane;
  plane.space = embedding.space;
  plane.mean = { Average(embedding.vectors, rows, execution) };
  plane.directions = Combine(embedding.vectors, rows, ppca.coefficients, execution);
  plane.variances = ToStd(ppca.variances);
  plane.noise = ppca.noise;
  plane.totalVariance = ppca.totalVariance;
  plane.members = rows.size();
  for (const Scale & scale : scales)
  {
    plane.ceiling = std::max(plane.ceiling, scale.peak);
  }

  // The members' standardised coordinates are uncorrelated, so each slope is a covariance.
  VectorXd logarithms = LogTotals(scales);
  plane.typicalTotal = FindTypicalTotal(scales);
  logarithms.array() -= logarithms.mean();
  const VectorXd slopes = ppca.variances.cwiseSqrt().cwiseProduct(ppca.coefficients.transpose() * logarithms);
  plane.totalSlopes = ToStd(slopes);
  plane.totalScatter = std::sqrt(std::max(logarithms.array().square().mean() - slopes.squaredNorm(), 0.0));
  return plane;
}
} // namespace itk::lot
