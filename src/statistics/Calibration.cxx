#include "statistics/Calibration.h"

#include ITK_EIGEN(Cholesky)

namespace itk::lot
{
namespace
{
/** Multinomial logistic regression in which every class shares each score's weight. */
class Objective
{
public:
  Objective(const std::vector<MatrixXd> & scores, const Rows & classOfRow, EigenIndex classes)
    : m_Scores(scores)
    , m_Truth(MatrixXd::Zero(Count(classOfRow), classes))
    , m_Penalty(Count(scores) + classes)
  {
    for (EigenIndex row = 0; row < m_Truth.rows(); ++row)
    {
      m_Truth(row, static_cast<EigenIndex>(classOfRow[row])) = 1;
    }
    m_LogPriors = m_Truth.colwise().mean().array().log();
    // The first keeps weights finite when the classes separate. The second lets only a clear bias through.
    m_Penalty << VectorXd::Constant(Count(scores), 0.1), VectorXd::Constant(classes, 4);
  }

  const VectorXd &
  GetLogPriors() const
  {
    return m_LogPriors;
  }

  double
  Value(const VectorXd & parameters) const
  {
    return -Posteriors(parameters).cwiseProduct(m_Truth).rowwise().sum().cwiseMax(1e-300).array().log().sum() +
           m_Penalty.dot(parameters.cwiseAbs2()) / 2;
  }

  VectorXd
  NewtonStep(const VectorXd & parameters) const
  {
    const MatrixXd   posteriors = Posteriors(parameters);
    const EigenIndex experts = Count(m_Scores);
    const EigenIndex classes = m_Truth.cols();
    VectorXd         gradient = m_Penalty.cwiseProduct(parameters);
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
    hessian -= means.transpose() * means;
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
  MatrixXd                      m_Truth;
  VectorXd                      m_LogPriors;
  VectorXd                      m_Penalty;
};

Calibration
Minimise(const std::vector<MatrixXd> & scores, const Rows & classOfRow, EigenIndex classes)
{
  const Objective objective(scores, classOfRow, classes);
  VectorXd        parameters = VectorXd::Zero(Count(scores) + classes);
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
Calibrate(const std::vector<MatrixXd> & scores, const Rows & classOfRow)
{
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
  Calibration fit = Minimise(standardised, classOfRow, scores[0].cols());
  for (EigenIndex worst = 0; !active.empty() && fit.weights.minCoeff(&worst) < 0;)
  {
    active.erase(active.begin() + worst);
    fit = Minimise(Select(standardised, active), classOfRow, scores[0].cols());
  }
  VectorXd weights = VectorXd::Zero(Count(scores));
  AssignRows(weights, active, fit.weights);
  return { weights.cwiseQuotient(ToEigen(spreads)), fit.bias, fit.logPriors, fit.loss };
}
} // namespace itk::lot
