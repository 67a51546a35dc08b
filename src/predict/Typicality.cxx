#include "predict/Typicality.h"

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

/** A copy of an image says nothing of how far a new one would lie, so copies are held out with the subject. */
std::vector<double>
HeldOutDistances(const View & view, const Grouping & subjects, const Rows & rows)
{
  const VectorXd      residuals = SelectRows(view.training.residuals, rows);
  std::vector<double> nearest;
  for (const std::size_t row : rows)
  {
    const Points   point = view.training.Subset({ row });
    const VectorXd distances = DistancesToTraining(point, view, rows);
    const VectorXd apart = (distances.cwiseAbs2() - residuals).array() - point.residuals(0);
    double         least = distances.maxCoeff();
    for (EigenIndex other = 0; other < distances.size(); ++other)
    {
      least = subjects.ofRow[rows[other]] != subjects.ofRow[row] && apart(other) > 1e-6 * view.variance
                ? std::min(least, distances(other))
                : least;
    }
    nearest.push_back(least);
  }
  return nearest;
}
} // namespace

Typicality
FitTypicality(const Views & views, const Grouping & subjects, const Rows & realRows)
{
  Typicality typicality;
  typicality.rows = realRows.size() > 1 ? realRows : AllRows(subjects.ofRow.size());
  VectorXd strangeness = VectorXd::Constant(Count(typicality.rows), std::numeric_limits<double>::lowest());
  double   leastOfStrays = std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < NumberOfSpatialViews; ++index)
  {
    const View &   view = views[index];
    const VectorXd distances = ToEigen(HeldOutDistances(view, subjects, typicality.rows));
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
  std::stable_sort(places.begin(), places.end(), [this](std::size_t first, std::size_t second) {
    return strangeness[first] > strangeness[second];
  });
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
