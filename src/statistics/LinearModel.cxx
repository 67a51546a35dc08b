#include "statistics/LinearModel.h"

#include "statistics/Ppca.h"
#include "statistics/Random.h"

#include ITK_EIGEN(QR)

namespace itk::lot
{
namespace
{
/** The data in its own principal axes. */
struct Rotated
{
  Eigenpairs axes;
  MatrixXd   scores;
  /** Over the axes that the data can span. */
  double meanEigenvalue;

  explicit Rotated(const MatrixXd & data)
    : axes(LeadingEigenpairs(data.transpose() * data, data.cols()))
    , scores(data * axes.vectors)
    , meanEigenvalue(data.squaredNorm() / static_cast<double>(std::min(data.rows(), data.cols())) + 1e-100)
  {}
};

MatrixXd
MeansBySubject(const MatrixXd & data, const std::vector<Rows> & subjects)
{
  MatrixXd means = MatrixXd::Zero(Count(subjects), data.cols());
  for (EigenIndex column = 0; column < data.cols(); ++column)
  {
    for (EigenIndex subject = 0; subject < means.rows(); ++subject)
    {
      for (const std::size_t row : subjects[subject])
      {
        means(subject, column) +=
          data(static_cast<EigenIndex>(row), column) / static_cast<double>(subjects[subject].size());
      }
    }
  }
  return means;
}
} // namespace

MatrixXd
SolveLeastSquares(const MatrixXd & design, const MatrixXd & values)
{
  // Columns in any units count alike when the rank is judged.
  const VectorXd scales = design.colwise().norm().unaryExpr([](double norm) { return norm > 0 ? 1 / norm : 0; });
  Eigen::CompleteOrthogonalDecomposition<MatrixXd> decomposition;
  decomposition.setThreshold(1e-8);
  return scales.asDiagonal() * decomposition.compute(design * scales.asDiagonal()).solve(values);
}

MatrixXd
Orthonormalise(const MatrixXd & columns)
{
  MatrixXd basis(columns.rows(), 0);
  for (EigenIndex column = 0; column < columns.cols(); ++column)
  {
    const VectorXd rest = columns.col(column) - basis * (basis.transpose() * columns.col(column));
    if (rest.norm() > 1e-7 * std::max(1.0, columns.col(column).norm()))
    {
      basis.conservativeResize(Eigen::NoChange, basis.cols() + 1);
      basis.rightCols(1) = rest.normalized();
    }
  }
  return basis;
}

LinearModel::LinearModel(const VectorXd & variable,
                         const MatrixXd & covariates,
                         const Grouping & subjects,
                         std::size_t      permutations,
                         unsigned int     seed)
  : m_Subjects(subjects.Split())
  , m_IsWithin(true)
{
  const double variation = (variable.array() - variable.mean()).square().sum();
  m_IsWithin = ToUnits(variable).squaredNorm() > variation / 2;
  m_Basis = Orthonormalise(ToUnits(covariates));
  const VectorXd rest = Residuals(variable);
  m_Length = rest.squaredNorm() > 1e-10 * variation ? rest.norm() : 0;
  m_Freedom = static_cast<double>(rest.size() - (m_IsWithin ? Count(m_Subjects) : 1) - GetWeightsPerPermutation());

  MatrixXd design(rest.size(), GetWeightsPerPermutation());
  design << rest.normalized(), m_Basis;
  m_Weights.resize(static_cast<EigenIndex>(permutations + 1) * design.cols(), design.rows());
  for (std::size_t permutation = 0; permutation <= permutations; ++permutation)
  {
    Random              random(seed, permutation);
    Rows                order = AllRows(design.rows());
    std::vector<double> signs(subjects.count, 1);
    if (permutation > 0 && m_IsWithin)
    {
      std::generate(signs.begin(), signs.end(), [&] { return random.Uniform() < 0.5 ? -1 : 1; });
    }
    else if (permutation > 0)
    {
      random.Shuffle(order);
    }
    m_Weights.middleRows(static_cast<EigenIndex>(permutation) * design.cols(), design.cols()) =
      (m_IsWithin ? ToEigen(Select(signs, subjects.ofRow)).asDiagonal() * design : SelectRows(design, order))
        .transpose();
  }
}

MatrixXd
LinearModel::ToUnits(const MatrixXd & data) const
{
  const MatrixXd means = MeansBySubject(data, m_Subjects);
  if (!m_IsWithin)
  {
    return means.rowwise() - means.colwise().mean();
  }
  MatrixXd centred = data;
  for (EigenIndex subject = 0; subject < means.rows(); ++subject)
  {
    for (const std::size_t row : m_Subjects[subject])
    {
      centred.row(static_cast<EigenIndex>(row)) -= means.row(subject);
    }
  }
  return centred;
}

MatrixXd
LinearModel::Residuals(const MatrixXd & data) const
{
  const MatrixXd units = ToUnits(data);
  return units - m_Basis * (m_Basis.transpose() * units);
}

double
LinearModel::TestJointly(const MatrixXd & data) const
{
  const Rotated  rotated(Residuals(data));
  const MatrixXd white =
    rotated.scores * (rotated.axes.values.array().max(0.0) + rotated.meanEigenvalue).rsqrt().matrix().asDiagonal();
  const VectorXd squares = (m_Weights * white).rowwise().squaredNorm();
  const auto     explained = MatrixXd::Map(squares.data(), GetWeightsPerPermutation(), GetNumberOfPermutations());
  const VectorXd ratios =
    explained.row(0).array() / (white.squaredNorm() - explained.colwise().sum().array()).max(1e-100);
  std::vector<double> sorted = ToStd(ratios);
  std::sort(sorted.begin(), sorted.end());
  return ShareReaching(sorted, ratios(0));
}

VectorXd
FitRidge(const MatrixXd & data, const VectorXd & targets)
{
  const Rotated rotated(data);
  VectorXd      best = VectorXd::Zero(data.cols());
  double        leastError = std::numeric_limits<double>::infinity();
  for (const double shrinkage : { 100.0, 10.0, 1.0, 0.1, 0.01 })
  {
    const VectorXd inverses = (rotated.axes.values.array().max(0.0) + shrinkage * rotated.meanEigenvalue).inverse();
    const VectorXd weights = inverses.cwiseProduct(rotated.scores.transpose() * targets);
    // Centring has already used up a part of each row.
    const VectorXd free = 1 - 1 / static_cast<double>(data.rows()) - (rotated.scores.cwiseAbs2() * inverses).array();
    const double   error = (targets - rotated.scores * weights).cwiseQuotient(free.cwiseMax(1e-9)).squaredNorm();
    if (error < leastError)
    {
      leastError = error;
      best = rotated.axes.vectors * weights;
    }
  }
  return best;
}
} // namespace itk::lot
