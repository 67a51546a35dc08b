#include "predict/Typicality.h"

#include "statistics/LeastSquares.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** Strangeness is 0 at the median and 1 at the ninth decile. Where images vary in few ways, usual ones pass this too.
 */
constexpr double StrayStrangeness = 5;
/** Any more of them would be a long tail of the cohort itself. */
constexpr std::size_t ImagesForEachStray = 20;

VectorXd
DistancesToTraining(const Points & point, const View & view, const Rows & rows)
{
  return SelectRows(VectorXd(SquaredDistances(point, view).transpose() + view.training.residuals), rows).cwiseSqrt();
}

/** The basis is orthonormal, and spans a constant and the covariates. A copy of an image says nothing of how far a new
 * one would lie, so copies are held out with the subject. */
std::vector<double>
HeldOutDistances(const View & view, const Grouping & subjects, const MatrixXd & basis, const Rows & rows)
{
  constexpr double    leastFreedom = 0.05;
  const Points &      all = view.training;
  std::vector<double> nearest;
  for (const std::size_t own : rows)
  {
    // Had the covariates been fitted without this image, it would lie further from each other one by this factor.
    const auto           row = static_cast<EigenIndex>(own);
    const Eigen::ArrayXd influence = basis * basis.row(row).transpose();
    const Eigen::ArrayXd factors = (1 - influence) / std::max(1 - influence(row), leastFreedom);
    const Eigen::ArrayXd products = all.coordinates * all.coordinates.row(row).transpose();
    const Eigen::ArrayXd apart =
      (factors.square() * view.squaredNorms(row) - 2 * factors * products + view.squaredNorms.array()).max(0.0);
    const VectorXd distances = (apart + all.residuals.array() + all.residuals(row)).sqrt();
    double         least = SelectRows(distances, rows).maxCoeff();
    for (const std::size_t other : rows)
    {
      if (subjects.ofRow[other] != subjects.ofRow[own] && apart(static_cast<EigenIndex>(other)) > 1e-6 * view.variance)
      {
        least = std::min(least, distances(static_cast<EigenIndex>(other)));
      }
    }
    nearest.push_back(least);
  }
  return nearest;
}
} // namespace

Typicality
FitTypicality(const Views & views, const Grouping & subjects, const MatrixXd & covariates, const Rows & realRows)
{
  const MatrixXd basis = Orthonormalise(AppendOnes(covariates));
  Typicality     typicality;
  typicality.rows = realRows.size() > 1 ? realRows : AllRows(subjects.ofRow.size());
  VectorXd strangeness = VectorXd::Constant(Count(typicality.rows), std::numeric_limits<double>::lowest());
  double   leastOfStrays = std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < NumberOfSpatialViews; ++index)
  {
    const View &   view = views[index];
    const VectorXd distances = ToEigen(HeldOutDistances(view, subjects, basis, typicality.rows));
    const double   centre = Quantile(ToStd(distances), 0.5);
    const double   spread = std::max(Quantile(ToStd(distances), 0.9) - centre, 0.05 * centre + 1e-6);
    typicality.centres.push_back(centre);
    typicality.spreads.push_back(spread);
    strangeness = strangeness.array().max((distances.array() - centre) / spread);
    // A stray is also further from its nearest image than two images usually are from each other.
    for (const double distance : ToStd(distances))
    {
      if (const double own = (distance - centre) / spread;
          own > StrayStrangeness && distance * distance > 2 * view.variance)
      {
        leastOfStrays = std::min(leastOfStrays, own);
      }
    }
  }
  typicality.strangeness = ToStd(strangeness);
  typicality.strays = std::min(static_cast<std::size_t>((strangeness.array() >= leastOfStrays * (1 - 1e-9)).count()),
                               typicality.strangeness.size() / ImagesForEachStray);
  return typicality;
}

Rows
Typicality::Rank() const
{
  Rows places = AllRows(strangeness.size());
  std::ranges::stable_sort(
    places, [this](std::size_t first, std::size_t second) { return strangeness[first] > strangeness[second]; });
  return places;
}

double
Typicality::Measure(const Views & views, const Location & location) const
{
  double largest = std::numeric_limits<double>::lowest();
  for (std::size_t view = 0; view < NumberOfSpatialViews; ++view)
  {
    largest = std::max(
      largest, (DistancesToTraining(location[view], views[view], rows).minCoeff() - centres[view]) / spreads[view]);
  }
  const auto stranger =
    std::count_if(strangeness.begin(), strangeness.end(), [largest](double each) { return each >= largest; });
  return static_cast<double>(std::max<std::size_t>(stranger, strays) - strays + 1) /
         static_cast<double>(strangeness.size() - strays + 1);
}

double
Typicality::FalseAlarmRate(double requested) const
{
  return std::max(requested, 1 / static_cast<double>(strangeness.size() - strays + 1));
}
} // namespace itk::lot
