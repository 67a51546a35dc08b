#include "statistics/Mixture.h"

#include "statistics/Calibration.h"
#include "statistics/KMeans.h"

#include <numbers>

namespace itk::lot
{
Mixture::Mixture(const MatrixXd & points, const std::vector<Rows> & clusters, std::size_t components)
{
  double rows = 0;
  for (const Rows & members : clusters)
  {
    rows += static_cast<double>(members.size());
  }
  for (const Rows & members : clusters)
  {
    MatrixXd       data = SelectRows(points, members);
    const VectorXd mean = data.colwise().mean();
    data.rowwise() -= mean.transpose();
    const EigenIndex rank = std::min({ static_cast<EigenIndex>(components), data.rows() - 1, data.cols() });
    m_Clusters.push_back({ static_cast<double>(members.size()) / rows,
                           mean,
                           LeadingEigenpairs(data.transpose() * data / data.rows(), rank) });
    m_Noise += data.squaredNorm() / rows;
  }
  m_Noise = std::max(m_Noise, 1e-6 * points.squaredNorm() / rows + 1e-30) /
            static_cast<double>(std::max<EigenIndex>(1, points.cols()));
}

double
Mixture::LogDensity(const VectorXd & point, double residual) const
{
  const VectorXd terms = VectorXd::NullaryExpr(Count(m_Clusters), [&](EigenIndex index) {
    const Cluster & cluster = m_Clusters[index];
    const VectorXd  offset = point - cluster.mean;
    return std::log(cluster.share) +
           LogGaussian(
             cluster.axes.vectors.transpose() * offset, offset.squaredNorm() + residual, cluster.axes.values, m_Noise);
  });
  return LogSumExp(terms) - static_cast<double>(point.size()) / 2 * std::log(2 * std::numbers::pi * m_Noise);
}

std::vector<Rows>
ClusterWithinClasses(const MatrixXd & points,
                     const Grouping & classes,
                     const Rows &     rows,
                     std::size_t      clusters,
                     unsigned int     seed)
{
  std::vector<Rows> all;
  for (const Rows & places : SplitByGroup(Select(classes.ofRow, rows), classes.count))
  {
    const Rows     members = Select(rows, places);
    const MatrixXd data = SelectRows(points, members);
    for (const Rows & cluster : members.empty() ? std::vector<Rows>() : KMeans(data * data.transpose(), clusters, seed))
    {
      all.push_back(Select(members, cluster));
    }
  }
  return all;
}

std::size_t
ChooseNumberOfClusters(const MatrixXd &          points,
                       const Grouping &          classes,
                       const std::vector<Fold> & folds,
                       std::size_t               components,
                       unsigned int              seed)
{
  // Smaller clusters would do little more than remember their members.
  constexpr std::size_t fewestMembers = 10;
  const std::size_t     most = folds.size() < 2 ? 1 : classes.ofRow.size() / classes.count / fewestMembers;
  std::size_t           best = 1;
  double                highest = -std::numeric_limits<double>::infinity();
  for (const std::size_t clusters : { 1, 2, 3, 4, 6, 8, 12, 16, 20 })
  {
    if (clusters > most)
    {
      break;
    }
    double sum = 0;
    for (const Fold & fold : folds)
    {
      const Mixture mixture(points, ClusterWithinClasses(points, classes, fold.training, clusters, seed), components);
      for (const std::size_t row : fold.heldOut)
      {
        sum += mixture.LogDensity(points.row(static_cast<EigenIndex>(row)));
      }
    }
    best = sum > highest ? clusters : best;
    highest = std::max(sum, highest);
  }
  return best;
}
} // namespace itk::lot
