#include "statistics/KMeans.h"

#include "statistics/Random.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace itk::lot
{
namespace
{
constexpr unsigned int Starts = 10;
constexpr unsigned int MostIterations = 100;

/** The squared distances from every row to seeds that are drawn far apart. */
MatrixXd
DrawSeeds(const MatrixXd & gram, std::size_t clusters, Random & random)
{
  const double negligible = 1e-6 * gram.diagonal().maxCoeff();
  MatrixXd     distances(gram.rows(), 0);
  VectorXd     weights = VectorXd::Ones(gram.rows());
  while (static_cast<std::size_t>(distances.cols()) < clusters && weights.sum() > 0)
  {
    const auto seed = static_cast<EigenIndex>(random.Choose(ToStd(weights)));
    distances.conservativeResize(Eigen::NoChange, distances.cols() + 1);
    distances.rightCols(1) = (gram.diagonal() - 2 * gram.col(seed)).array() + gram(seed, seed);
    weights = distances.rowwise().minCoeff();
    weights = (weights.array() > negligible).select(weights, 0);
  }
  return distances;
}

/** Gives each row to its nearest centre, then lets a cluster of fewer than two take the rows that cost least. */
Rows
Assign(const MatrixXd & distances)
{
  Rows assignment(distances.rows());
  Rows sizes(distances.cols());
  for (EigenIndex row = 0; row < distances.rows(); ++row)
  {
    distances.row(row).minCoeff(&assignment[row]);
    ++sizes[assignment[row]];
  }
  for (EigenIndex cluster = 0; cluster < distances.cols(); ++cluster)
  {
    for (; sizes[cluster] < 2; ++sizes[cluster])
    {
      const VectorXd costs = VectorXd::NullaryExpr(distances.rows(), [&](EigenIndex row) {
        const auto current = static_cast<EigenIndex>(assignment[row]);
        return sizes[current] > 2 ? distances(row, cluster) - distances(row, current)
                                  : std::numeric_limits<double>::max();
      });
      EigenIndex     cheapest = 0;
      costs.minCoeff(&cheapest);
      --sizes[assignment[cheapest]];
      assignment[cheapest] = cluster;
    }
  }
  return assignment;
}

MatrixXd
DistancesToCentres(const MatrixXd & gram, const std::vector<Rows> & clusters)
{
  MatrixXd weights = MatrixXd::Zero(gram.rows(), Count(clusters));
  for (EigenIndex cluster = 0; cluster < weights.cols(); ++cluster)
  {
    for (const std::size_t row : clusters[cluster])
    {
      weights(static_cast<EigenIndex>(row), cluster) = 1 / static_cast<double>(clusters[cluster].size());
    }
  }
  const MatrixXd products = gram * weights;
  return ((-2 * products).colwise() + gram.diagonal()).rowwise() + weights.cwiseProduct(products).colwise().sum();
}
} // namespace

std::vector<Rows>
KMeans(const MatrixXd & gram, std::size_t clusters, unsigned int seed)
{
  const auto rows = static_cast<std::size_t>(gram.rows());
  clusters = std::min(clusters, rows / 2);
  std::vector<Rows> best{ AllRows(rows) };
  double            leastInertia = std::numeric_limits<double>::max();
  for (unsigned int start = 0; clusters > 1 && start < Starts; ++start)
  {
    Random   random(seed, start);
    MatrixXd distances = DrawSeeds(gram, clusters, random);
    Rows     assignment;
    for (unsigned int iteration = 0; iteration < MostIterations; ++iteration)
    {
      const Rows previous = std::exchange(assignment, Assign(distances));
      if (assignment == previous)
      {
        break;
      }
      distances = DistancesToCentres(gram, SplitByGroup(assignment, distances.cols()));
    }
    const double inertia = VectorXd::NullaryExpr(gram.rows(), [&](EigenIndex row) {
                             return distances(row, static_cast<EigenIndex>(assignment[row]));
                           }).sum();
    if (inertia < leastInertia)
    {
      leastInertia = inertia;
      best = SplitByGroup(assignment, distances.cols());
    }
  }
  std::ranges::sort(best);
  return best;
}
} // namespace itk::lot
