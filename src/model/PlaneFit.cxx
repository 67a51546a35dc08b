#include "model/PlaneFit.h"

#include "statistics/LeastSquares.h"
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

Ppca
FitMembers(const Embedding & embedding, const Rows & rows, std::size_t components)
{
  return FitPpca(
    Select(embedding.gram, rows, rows), components, embedding.space.CountDimensions(), embedding.space.GetResolution());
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
  const Ppca   ppca = FitMembers(embedding, rows, components);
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

Traits
FitTraits(const Embedding & embedding,
          const Members &   members,
          const MapStore &  store,
          const MatrixXd &  columns,
          std::size_t       components,
          const Execution & execution)
{
  const EigenIndex count = Count(members.inCohort);
  MatrixXd         appearances(count, Appearance::Length);
  execution.ForEach(count, [&](std::size_t member) {
    const Raster image = ToImage(store.GetDensity(members.inCohort[member]));
    appearances.row(static_cast<EigenIndex>(member)) =
      Appearance{ MeasureValues(image.values), MeasureGrain(image) }.ToVector();
  });
  const Ppca     ppca = FitMembers(embedding, members.inEmbedding, components);
  const MatrixXd coordinates =
    ppca.coefficients * (static_cast<double>(count) * ppca.variances.cwiseSqrt()).asDiagonal();
  const MatrixXd own = SelectRows(columns, members.inCohort);
  const MatrixXd all = JoinColumns(JoinColumns(own, coordinates), appearances);
  Traits         traits{ FitGaussian(all), all.colwise().minCoeff(), all.colwise().maxCoeff(), {} };
  if (own.cols() > 0)
  {
    // Starting from the first member leaves a column that does not vary at exactly zero.
    MatrixXd centred = own.rowwise() - own.row(0);
    centred.rowwise() -= centred.colwise().mean().eval();
    const MatrixXd slopes = FindRegressionWeights(centred).transpose();
    const MatrixXd spanned = coordinates.lazyProduct(coordinates.transpose().lazyProduct(slopes).eval()) / count;
    traits.effects = Combine(embedding.vectors, members.inEmbedding, slopes - spanned, execution);
  }
  return traits;
}
} // namespace itk::lot
