#ifndef lot_statistics_Mixture_h
#define lot_statistics_Mixture_h

#include "statistics/Grouping.h"
#include "statistics/Ppca.h"

namespace itk::lot
{
/** A mixture of low-rank Gaussians over points in one space, so that its densities can be compared. The noise is the
 * clusters' mean variance along one axis. */
class Mixture
{
public:
  Mixture(const MatrixXd & points, const std::vector<Rows> & clusters, std::size_t components);

  /** The residual is the point's squared distance from the space. */
  double
  LogDensity(const VectorXd & point, double residual = 0) const;

private:
  struct Cluster
  {
    double     share;
    VectorXd   mean;
    Eigenpairs axes;
  };

  std::vector<Cluster> m_Clusters;
  double               m_Noise{};
};

/** K-means within each class, among these rows. */
std::vector<Rows>
ClusterWithinClasses(const MatrixXd & points,
                     const Grouping & classes,
                     const Rows &     rows,
                     std::size_t      clusters,
                     unsigned int     seed);

/** The number of clusters for each class that gives held-out points the highest density. */
std::size_t
ChooseNumberOfClusters(const MatrixXd &          points,
                       const Grouping &          classes,
                       const std::vector<Fold> & folds,
                       std::size_t               components,
                       unsigned int              seed);
} // namespace itk::lot

#endif
