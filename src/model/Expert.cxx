#include "model/Expert.h"

#include "statistics/Discriminants.h"
#include "statistics/Ppca.h"
#include "transport/Ceiling.h"
#include "transport/Error.h"
#include "transport/Pushforward.h"
#include "transport/VectorKernels.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
std::vector<Expert>
ListSettings(Rule rule, ViewKind view, const FitOptions & options, std::size_t components)
{
  Rows counts{ components };
  for (std::size_t fewer = components / 2;
       (rule == Rule::Tangent || rule == Rule::Image) && options.components == 0 && fewer > 0 && counts.size() < 3;
       fewer /= 2)
  {
    counts.push_back(fewer);
  }
  std::vector<double> shrinkages =
    rule == Rule::Kernel ? std::vector{ 0.03, 0.003, 0.3 } : std::vector{ 1.0, 0.01, 0.1, 10.0 };
  if (rule == Rule::Image || options.shrinkage > 0)
  {
    shrinkages = { options.shrinkage };
  }
  std::vector<Expert> settings;
  for (const std::size_t count : counts)
  {
    for (const double shrinkage : shrinkages)
    {
      for (const double sharpness : rule == Rule::Kernel ? std::vector{ 0.7, 2.0 } : std::vector{ 0.0 })
      {
        // The tangent rule's scores are log-densities already. The others' are of order one.
        settings.push_back({ rule, view, count, shrinkage, sharpness, rule == Rule::Tangent ? 1.0 : 3.0 });
      }
    }
  }
  return settings;
}

/** Solving for a kernel takes cubic time, so a larger set is thinned evenly within each class. */
Rows
Thin(const Rows & rows, const Grouping & classes)
{
  constexpr std::size_t most = 1500;
  if (rows.size() <= most)
  {
    return rows;
  }
  Rows kept;
  for (const Rows & places : SplitByGroup(Select(classes.ofRow, rows), classes.count))
  {
    const std::size_t count = std::min(places.size(), most / classes.count + 1);
    for (std::size_t index = 0; index < count; ++index)
    {
      kept.push_back(rows[places[index * places.size() / count]]);
    }
  }
  return kept;
}

Matrix
ToKernel(const Expert & expert, const View & view, const Matrix & squaredDistances)
{
  return (squaredDistances * (-expert.sharpness / (2 * view.variance))).array().exp();
}
} // namespace

std::vector<std::vector<Expert>>
ListCandidates(const FitOptions & options, std::size_t components)
{
  std::vector<std::vector<Expert>> candidates;
  for (const Rule rule : { Rule::Tangent, Rule::Image, Rule::Shared, Rule::Kernel })
  {
    if (options.rule == rule || options.rule == Rule::Auto || options.rule == Rule::Transport)
    {
      const bool hasViews = options.rule == Rule::Auto && (rule == Rule::Shared || rule == Rule::Kernel);
      for (std::size_t view = 0; view < (hasViews ? NumberOfViews : 1); ++view)
      {
        candidates.push_back(ListSettings(rule, static_cast<ViewKind>(view), options, components));
      }
    }
  }
  return candidates;
}

std::string
Describe(const Expert & expert)
{
  const char * view = ViewNames.at(static_cast<std::size_t>(expert.view));
  switch (expert.rule)
  {
    case Rule::Tangent:
      return Text("tangent, ", expert.components, " components, shrinkage ", expert.shrinkage);
    case Rule::Image:
      return Text("image, ", expert.components, " components");
    case Rule::Shared:
      return Text("shared on ", view, ", shrinkage ", expert.shrinkage);
    default:
      return Text("kernel on ", view, ", shrinkage ", expert.shrinkage, ", sharpness ", expert.sharpness);
  }
}

double
ScorePlane(const Expert &       expert,
           const TangentPlane & plane,
           const Projection &   projection,
           const Density &      density,
           const View &         transport,
           const Execution &    execution)
{
  const Vector lengths =
    projection.lengths.head(std::min(static_cast<Index>(expert.components), projection.lengths.size()));
  if (expert.rule == Rule::Tangent)
  {
    // With each plane's own noise, the determinants would swamp the data. So all planes have the same.
    const double noise =
      expert.shrinkage * transport.variance / static_cast<double>(transport.training.coordinates.cols());
    return LogGaussian(lengths, projection.squaredNorm, ToEigen(plane.variances).head(lengths.size()), noise);
  }
  Density fitted =
    Pushforward(plane.reference, Reconstruct(plane, lengths, execution).data(), 1, density.grid, execution.Stage(0, 0));
  SpreadAbove(fitted, Peak(density));
  const std::size_t voxels = density.mass.size();
  AddScaled(fitted.mass.data(), -1, density.mass.data(), voxels);
  return -std::log(
    Dot(fitted.mass.data(), fitted.mass.data(), voxels) / Dot(density.mass.data(), density.mass.data(), voxels) + 1e-8);
}

Matrix
MakeFeatures(const Expert & expert, const View & view, const Points & points)
{
  return expert.rule == Rule::Kernel ? ToKernel(expert, view, SquaredDistances(points, view))
                                     : AppendOnes(points.coordinates);
}

Matrix
FitCoefficients(const Expert & expert, const View & view, const Grouping & classes, const Rows & training)
{
  const Matrix & points = view.training.coordinates;
  if (expert.rule == Rule::Shared)
  {
    return FitSharedCovariance(points, classes, training, expert.shrinkage);
  }
  const Rows   rows = Thin(training, classes);
  const Matrix data = SelectRows(points, rows);
  Matrix       coefficients = Matrix::Zero(points.rows(), static_cast<Index>(classes.count));
  AssignRows(coefficients,
             rows,
             FitKernelRidge(ToKernel(expert, view, SquaredDistances(data * data.transpose())),
                            { Select(classes.ofRow, rows), classes.count },
                            expert.shrinkage));
  return coefficients;
}
} // namespace itk::lot
