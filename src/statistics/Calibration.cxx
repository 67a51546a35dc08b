#include "statistics/Calibration.h"

#include ITK_EIGEN(Cholesky)

namespace itk::lot
{
namespace
{
/** The prior on each score's weight. */
struct WeightPrior
{
  double centre;
  double precision;
  /** The labels are blurred as if this many more subjects had been given a wrong one. */
  double doubts;
};

/** Multinomial logistic regression in which every class shares each score's weight. */
class Objective
{
public:
  Objective(const std::vector<MatrixXd> & scores,
            const Rows &                  classOfRow,
            const VectorXd &              rowWeights,
            EigenIndex                    classes,
            const WeightPrior &           prior)
    : m_Scores(scores)
    , m_RowWeights(rowWeights.size() > 0 ? rowWeights : VectorXd::Ones(Count(classOfRow)))
    , m_Truth(MatrixXd::Zero(Count(classOfRow), classes))
    , m_Centre(Count(scores) + classes)
    , m_Penalty(Count(scores) + classes)
  {
    for (EigenIndex row = 0; row < m_Truth.rows(); ++row)
    {
      m_Truth(row, static_cast<EigenIndex>(classOfRow[row])) = m_RowWeights(row);
    }
    const Eigen::RowVectorXd shares = m_Truth.colwise().sum() / m_RowWeights.sum();
    const double             blur = 2 * prior.doubts / (m_RowWeights.sum() + 2 * prior.doubts);
    m_Truth = (1 - blur) * m_Truth + blur * m_RowWeights * shares;
    m_LogPriors = shares.array().log();
    m_Centre << VectorXd::Constant(Count(scores), prior.centre), VectorXd::Zero(classes);
    // The second lets only a clear bias through.
    m_Penalty << VectorXd::Constant(Count(scores), prior.precision), VectorXd::Constant(classes, 4);
  }

  const VectorXd &
  GetCentre() const
  {
    return m_Centre;
  }

  const VectorXd &
  GetLogPriors() const
  {
    return m_LogPriors;
  }

  double
  Value(const VectorXd & parameters) const
  {
    return -Posteriors(parameters).cwiseMax(1e-300).array().log().cwiseProduct(m_Truth.array()).sum() +
           m_Penalty.dot((parameters - m_Centre).cwiseAbs2()) / 2;
  }

  VectorXd
  NewtonStep(const VectorXd & parameters) const
  {
    const MatrixXd   posteriors = m_RowWeights.asDiagonal() * Posteriors(parameters);
    const EigenIndex experts = Count(m_Scores);
    const EigenIndex classes = m_Truth.cols();
    VectorXd         gradient = m_Penalty.cwiseProduct(parameters - m_Centre);
    MatrixXd         hessian = m_Penalty.asDiagonal();
    MatrixXd         means(m_Truth.rows(), experts + classes);
    means.rightCols(classes) = posteriors;
    for (EigenIndex expert = 0; expert < experts; ++expert)
    {
      const MatrixXd weighted = posteriors.cwiseProduct(m_Scores[expert]);
      means.col(expert) = weighted.rowwise().sum();
      gradient(expert) += weighted.sum() - m_Truth.cwiseProduct(m_Scores[expert]).sum();
      hessian.col(expert).tail(classes) += weighted.colwise().sum().transpose();
      for (EigenIndex other = expert; other < experts; ++other)
      {
        hessian(other, expert) += weighted.cwiseProduct(m_Scores[other]).sum();
      }
    }
    gradient.tail(classes) += (posteriors - m_Truth).colwise().sum().transpose();
    hessian.diagonal().tail(classes) += posteriors.colwise().sum().transpose();
    hessian -= means.transpose() * m_RowWeights.cwiseInverse().asDiagonal() * means;
    return -hessian.llt().solve(gradient);
  }

private:
  MatrixXd
  Posteriors(const VectorXd & parameters) const
  {
    MatrixXd logits = (m_LogPriors + parameters.tail(m_Truth.cols())).transpose().replicate(m_Truth.rows(), 1);
    for (EigenIndex expert = 0; expert < Count(m_Scores); ++expert)
    {
      logits += parameters(expert) * m_Scores[expert];
    }
    return Softmax(logits);
  }

  const std::vector<MatrixXd> & m_Scores;
  VectorXd                      m_RowWeights;
  MatrixXd                      m_Truth;
  VectorXd                      m_Centre;
  VectorXd                      m_LogPriors;
  VectorXd                      m_Penalty;
};

Calibration
Minimise(const std::vector<MatrixXd> & scores,
         const Rows &                  classOfRow,
         const VectorXd &              rowWeights,
         EigenIndex                    classes,
         const WeightPrior &           prior)
{
  const Objective objective(scores, classOfRow, rowWeights, classes, prior);
  VectorXd        parameters = objective.GetCentre();
  double          value = objective.Value(parameters);
  for (double gain = 1; gain > 1e-7;)
  {
    VectorXd step = objective.NewtonStep(parameters);
    double   trial = objective.Value(parameters + step);
    for (; trial > value && step.norm() > 1e-10; trial = objective.Value(parameters + step))
    {
      step /= 2;
    }
    parameters += step;
    gain = value - trial;
    value = trial;
  }
  return { parameters.head(Count(scores)), parameters.tail(classes), objective.GetLogPriors(), value };
}
} // namespace

MatrixXd
Softmax(const MatrixXd & logits)
{
  const MatrixXd weights =
    (logits.colwise() - logits.rowwise().maxCoeff()).unaryExpr([](double logit) { return std::exp(logit); });
  return weights.array().colwise() / weights.rowwise().sum().array();
}

double
LogSumExp(const VectorXd & logarithms)
{
  return logarithms.maxCoeff() + std::log((logarithms.array() - logarithms.maxCoeff()).exp().sum());
}

Calibration
CalibrateLogits(const MatrixXd & logits, const Rows & classOfRow, const VectorXd & rowWeights)
{
  constexpr WeightPrior nearOne{ 1, 4, 0 };
  // Even scores that seem useless keep their order.
  constexpr double leastWeight = 0.1;
  Calibration      fit = Minimise({ logits }, classOfRow, rowWeights, logits.cols(), nearOne);
  fit.weights = fit.weights.cwiseMax(leastWeight);
  return fit;
}

Calibration
Calibrate(const std::vector<MatrixXd> & scores, const Rows & classOfRow, const VectorXd & rowWeights)
{
  // A few subjects are often separated by chance, and would then give certainty but for the doubts (Platt, 1999).
  constexpr WeightPrior vague{ 0, 0.1, 1 };
  std::vector<MatrixXd> standardised;
  std::vector<double>   spreads;
  for (const MatrixXd & score : scores)
  {
    const MatrixXd centred = score.colwise() - score.rowwise().mean();
    spreads.push_back(std::sqrt(centred.cwiseAbs2().mean()) + 1e-9);
    standardised.emplace_back(centred / spreads.back());
  }

  // A negative weight only fits noise, so such scores leave one by one.
  Rows        active = AllRows(scores.size());
  Calibration fit = Minimise(standardised, classOfRow, rowWeights, scores[0].cols(), vague);
  for (EigenIndex worst = 0; !active.empty() && fit.weights.minCoeff(&worst) < 0;)
  {
    active.erase(active.begin() + worst);
    fit = Minimise(Select(standardised, active), classOfRow, rowWeights, scores[0].cols(), vague);
  }
  VectorXd weights = VectorXd::Zero(Count(scores));
  AssignRows(weights, active, fit.weights);
  return { weights.cwiseQuotient(ToEigen(spreads)), fit.bias, fit.logPriors, fit.loss };
}
} // namespace itk::lot
