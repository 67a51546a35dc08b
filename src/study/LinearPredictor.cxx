#include "study/LinearPredictor.h"

#include "base/Error.h"
#include "statistics/Calibration.h"
#include "statistics/Discriminants.h"

#include ITK_EIGEN(Cholesky)

namespace itk::lot
{
namespace
{
/** A column of weights for each of several ridges, which are relative to the mean eigenvalue. */
MatrixXd
FitRidges(const MatrixXd & points, const VectorXd & numbers)
{
  constexpr std::array     shrinkages{ 0.001, 0.01, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0 };
  const Eigen::RowVectorXd centre = points.colwise().mean();
  const MatrixXd           offsets = points.rowwise() - centre;
  const MatrixXd           scatter = offsets.transpose() * offsets;
  const VectorXd           products = offsets.transpose() * (numbers.array() - numbers.mean()).matrix();
  MatrixXd                 weights(points.cols() + 1, shrinkages.size());
  for (EigenIndex column = 0; column < weights.cols(); ++column)
  {
    MatrixXd shrunk = scatter;
    shrunk.diagonal().array() += shrinkages.at(column) * scatter.diagonal().mean() + 1e-100;
    const VectorXd slopes = shrunk.llt().solve(products);
    weights.col(column) << slopes, numbers.mean() - centre.dot(slopes);
  }
  return weights;
}
} // namespace

LinearPredictor::LinearPredictor(const MatrixXd & points, const FoldSource & folds, const std::vector<double> & priors)
{
  if (folds.GetOutcome().IsNumeric())
  {
    FitNumbers(points, folds);
  }
  else
  {
    FitClasses(points, folds, priors);
  }
}

void
LinearPredictor::FitClasses(const MatrixXd & points, const FoldSource & source, const std::vector<double> & priors)
{
  const Grouping &        classes = source.GetOutcome().classes;
  const std::vector<Fold> folds = source.MakeInnerFolds();
  double                  leastLoss = std::numeric_limits<double>::infinity();
  for (const double shrinkage : { 0.01, 0.1, 1.0, 10.0 })
  {
    MatrixXd weights = FitSharedCovariance(points, classes, AllRows(classes.ofRow.size()), shrinkage);
    MatrixXd scores = AppendOnes(points) * weights;
    for (const Fold & fold : folds)
    {
      AssignRows(scores,
                 fold.heldOut,
                 AppendOnes(SelectRows(points, fold.heldOut)) *
                   FitSharedCovariance(points, classes, fold.training, shrinkage));
    }
    const Rows        scored = folds.empty() ? AllRows(classes.ofRow.size()) : ListHeldOut(folds);
    const Calibration calibration = Calibrate({ SelectRows(scores, scored) }, Select(classes.ofRow, scored));
    if (calibration.loss < leastLoss)
    {
      leastLoss = calibration.loss;
      const VectorXd logPriors = priors.empty() ? calibration.logPriors : VectorXd(ToEigen(priors).array().log());
      m_Weights = calibration.weights(0) * weights;
      m_Weights.bottomRows(1) += (calibration.bias + logPriors).transpose();
    }
  }
}

void
LinearPredictor::FitNumbers(const MatrixXd & points, const FoldSource & source)
{
  const VectorXd &        numbers = source.GetOutcome().numbers;
  const std::vector<Fold> folds = source.MakeInnerFolds();
  if (folds.empty())
  {
    Fail("a fold leaves too few real subjects to train on; give more subjects, or more --folds");
  }
  const MatrixXd weights = FitRidges(points, numbers);
  MatrixXd       predictions = MatrixXd::Zero(points.rows(), weights.cols());
  for (const Fold & fold : folds)
  {
    AssignRows(predictions,
               fold.heldOut,
               AppendOnes(SelectRows(points, fold.heldOut)) *
                 FitRidges(SelectRows(points, fold.training), SelectRows(numbers, fold.training)));
  }
  const Rows     scored = ListHeldOut(folds);
  const VectorXd truth = SelectRows(numbers, scored);
  predictions = SelectRows(predictions, scored);
  EigenIndex best = 0;
  (predictions.colwise() - truth).colwise().squaredNorm().minCoeff(&best);
  m_Weights = weights.col(best);
  m_Interval =
    FitPredictionInterval(predictions.col(best), truth, GroupByKey(Select(source.GetSubjects().ofRow, scored)).count);
}

Classification
LinearPredictor::operator()(const MatrixXd & point) const
{
  const MatrixXd scores = AppendOnes(point) * m_Weights;
  Classification result;
  if (m_Interval)
  {
    result.number = (*m_Interval)(scores(0));
  }
  else
  {
    result.posteriors = ToStd(Softmax(scores).transpose());
  }
  return result;
}
} // namespace itk::lot
