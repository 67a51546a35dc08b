#include "statistics/Processes.h"

#include "statistics/Calibration.h"

#include ITK_EIGEN(Cholesky)

namespace itk::lot
{
namespace
{
constexpr std::array FeatureRatios{ 0.1, 1.0, 10.0 };

/** The sums from which regressions on one feature each follow. There is a row for each regression. */
struct FeatureSums
{
  Eigen::ArrayXd ridges;
  Eigen::ArrayXd squares;
  MatrixXd       products;
  double         targetSquares{};

  MatrixXd
  GetSlopes() const
  {
    return (squares + ridges).inverse().matrix().asDiagonal() * products;
  }

  VectorXd
  GetLogEvidence(const Regression & regression, bool holdsOneOut) const
  {
    return regression.ToLogEvidence<Eigen::ArrayXd>(
      (1 + squares / ridges).log(),
      (targetSquares - products.rowwise().squaredNorm().array() / (squares + ridges)).max(0.0),
      holdsOneOut);
  }
};
} // namespace

FeatureFamily::FeatureFamily(const Regression & regression, FloatRows features)
  : ProcessFamily(regression)
  , m_Features(std::move(features))
  , m_Squares(m_Features.cols())
  , m_Products(m_Features.cols(), regression.targets.cols())
{
  constexpr EigenIndex chunk = 256;
  for (EigenIndex first = 0; first < m_Features.cols(); first += chunk)
  {
    const EigenIndex count = std::min(chunk, m_Features.cols() - first);
    const MatrixXd   projected = regression.Project(m_Features.middleCols(first, count).cast<double>());
    m_Features.middleCols(first, count) = projected.cast<float>();
    m_Squares.segment(first, count) = projected.colwise().squaredNorm();
    m_Products.middleRows(first, count) = projected.transpose() * regression.targets;
  }

  // A feature that hardly varies must not get a huge slope, for it may vary more in the next scan.
  constexpr double leastShare = 0.05;
  const double     floor = leastShare * m_Squares.mean() + 1e-100;
  for (std::size_t hypothesis = 0; hypothesis < FeatureRatios.size() * m_Squares.size(); ++hypothesis)
  {
    m_FeatureOf.push_back(hypothesis / FeatureRatios.size());
  }
  m_Ridges = (SelectRows(m_Squares, m_FeatureOf).array() + floor) / regression.roots.squaredNorm() /
             Eigen::Array3d(FeatureRatios.data()).replicate(m_Squares.size(), 1);
}

VectorXd
FeatureFamily::MeasureEvidence() const
{
  return FeatureSums{ m_Ridges,
                      SelectRows(m_Squares, m_FeatureOf),
                      SelectRows(m_Products, m_FeatureOf),
                      m_Regression.targets.squaredNorm() }
    .GetLogEvidence(m_Regression, false);
}

HeldOut
FeatureFamily::HoldOut(const VectorXd & weights) const
{
  const MatrixXd &  targets = m_Regression.targets;
  const Rows        hypotheses = FindPositiveEntries(weights);
  const Rows        features = Select(m_FeatureOf, hypotheses);
  const FeatureSums whole{ SelectRows(m_Ridges, hypotheses),
                           SelectRows(m_Squares, features),
                           SelectRows(m_Products, features),
                           targets.squaredNorm() };
  HeldOut           heldOut{ targets, VectorXd(targets.rows()) };
  for (const Rows & rows : m_Regression.subjects)
  {
    const MatrixXd own = MatrixXd::NullaryExpr(Count(features), Count(rows), [&](EigenIndex feature, EigenIndex row) {
      return m_Features(static_cast<EigenIndex>(rows[row]), static_cast<EigenIndex>(features[feature]));
    });
    // Without this subject the mean and the covariates' slopes would differ too, which this inverse allows for.
    const MatrixXd    identity = MatrixXd::Identity(Count(rows), Count(rows));
    const MatrixXd    inverse = m_Regression.GetProjectionWithin(rows).llt().solve(identity);
    const MatrixXd    ownTargets = SelectRows(targets, rows);
    const MatrixXd    solved = inverse * ownTargets;
    const FeatureSums others{ whole.ridges,
                              (whole.squares - (own * inverse).cwiseProduct(own).rowwise().sum().array()).max(0.0),
                              whole.products - own * solved,
                              whole.targetSquares - solved.cwiseProduct(ownTargets).sum() };
    const VectorXd    logEvidence = others.GetLogEvidence(m_Regression, true);
    const VectorXd    shares = WeighByEvidence(logEvidence, VectorXd::Ones(logEvidence.size()));
    AssignRows(heldOut.predictions, rows, own.transpose() * (shares.asDiagonal() * others.GetSlopes()));
    AssignRows(heldOut.logEvidence,
               rows,
               VectorXd::Constant(Count(rows), LogSumExp(logEvidence) - std::log(static_cast<double>(weights.size()))));
  }
  heldOut.predictions = m_Regression.roots.cwiseInverse().asDiagonal() * heldOut.predictions;
  return heldOut;
}

MatrixXd
FeatureFamily::Fit(const VectorXd & weights) const
{
  const VectorXd factors = weights.array() / (SelectRows(m_Squares, m_FeatureOf).array() + m_Ridges);
  return MatrixXd::Map(factors.data(), FeatureRatios.size(), m_Squares.size())
           .colwise()
           .sum()
           .transpose()
           .asDiagonal() *
         m_Products;
}

VectorXd
FeatureFamily::CompareWithNoEffect(const VectorXd & logEvidence) const
{
  const double none = m_Regression.ToLogEvidence(0.0, m_Regression.targets.squaredNorm(), false);
  return VectorXd::NullaryExpr(m_Squares.size(), [&](EigenIndex feature) {
    return AverageEvidence(logEvidence.segment<FeatureRatios.size()>(feature * Count(FeatureRatios))) - none;
  });
}
} // namespace itk::lot
