#include "statistics/NumberMetrics.h"

#include "statistics/Quantiles.h"
#include "statistics/Resampling.h"
#include "statistics/ScoreIntervals.h"

namespace itk::lot
{
namespace
{
/** One method's metrics under any weighting of the scans. */
class NumberScorer
{
public:
  NumberScorer(const std::vector<Estimate> & numbers, const VectorXd & truth)
    : m_Truth(truth)
    , m_Predicted(truth.size())
    , m_Covers(truth.size())
    , m_Widths(truth.size())
  {
    for (EigenIndex row = 0; row < truth.size(); ++row)
    {
      const auto & [value, low, high] = numbers[row];
      m_Predicted(row) = value;
      m_Covers(row) = low <= truth(row) && truth(row) <= high ? 1 : 0;
      m_Widths(row) = high - low;
    }
  }

  /** The correlation is NaN if the predictions or the true values are all alike. */
  std::map<std::string, double>
  Score(const VectorXd & weights) const
  {
    const auto mean = [&](const Eigen::ArrayXd & values) { return weights.dot(values.matrix()) / weights.sum(); };
    // Measuring from a row that counts makes the offsets of equal values exactly zero.
    const auto centre = [&, row = static_cast<EigenIndex>(ArgMax(weights))](const Eigen::ArrayXd & values) {
      return (values - values(row) - mean(values - values(row))).eval();
    };
    const Eigen::ArrayXd predicted = centre(m_Predicted);
    const Eigen::ArrayXd truth = centre(m_Truth);
    const double correlation = mean(predicted * truth) / std::sqrt(mean(predicted.square()) * mean(truth.square()));
    return { { "correlation", std::clamp(correlation, -1.0, 1.0) },
             { "mean_absolute_error", mean((m_Predicted - m_Truth).abs()) },
             { "root_mean_squared_error", std::sqrt(mean((m_Predicted - m_Truth).square())) },
             { "coverage", mean(m_Covers) },
             { "mean_width", mean(m_Widths) } };
  }

private:
  Eigen::ArrayXd m_Truth;
  Eigen::ArrayXd m_Predicted;
  Eigen::ArrayXd m_Covers;
  Eigen::ArrayXd m_Widths;
};

/** The interval that the number of subjects allows. Resampling a few subjects finds less doubt than there is. */
Estimate
BoundMetric(const std::string & metric, const Estimate & resampled, std::size_t subjects, bool isCrossValidated)
{
  const double value = resampled.value;
  const auto   count = static_cast<double>(subjects);
  if (metric == "correlation")
  {
    return BoundCorrelation(value, count, isCrossValidated);
  }
  if (metric == "coverage")
  {
    return BoundProportion(value, { count }, isCrossValidated);
  }
  // These are relative standard errors for one subject with Gaussian errors. A single model's widths owe nothing to the
  // held-out errors.
  const std::map<std::string, double> deviations{ { "mean_absolute_error", 0.756 },
                                                  { "root_mean_squared_error", 0.707 },
                                                  { "mean_width", isCrossValidated ? 0.95 : 0 } };
  // The folds' models vary too, which resampling their predictions cannot show.
  constexpr double refitting = 1.1;
  const double     observed = value > 0 ? (resampled.high - resampled.low) / (2 * 1.96 * value) : 0;
  const double     deviation =
    std::max(deviations.at(metric) / std::sqrt(count), observed) * (isCrossValidated ? refitting : 1);
  const double factor = std::exp(deviation * FindStudentQuantile(0.025, count - 1));
  return { value, value / factor, value * factor };
}
} // namespace

std::vector<Performance>
MeasureNumbers(const std::vector<std::vector<Estimate>> & predictions,
               const VectorXd &                           truth,
               const Grouping &                           subjects,
               unsigned int                               seed,
               bool                                       isCrossValidated)
{
  const std::vector<VectorXd> resamples = ResampleSubjects(subjects, seed);
  std::vector<Performance>    performances;
  std::vector<VectorXd>       resampledErrors;
  for (const std::vector<Estimate> & numbers : predictions)
  {
    const NumberScorer                         scorer(numbers, truth);
    std::map<std::string, std::vector<double>> resampled;
    for (const VectorXd & weights : resamples)
    {
      for (const auto & [metric, value] : scorer.Score(weights))
      {
        resampled[metric].push_back(value);
      }
    }
    Performance & performance = performances.emplace_back();
    performance.numbers = numbers;
    for (const auto & [metric, value] : scorer.Score(VectorXd::Ones(truth.size())))
    {
      const Estimate estimate = FromResamples(value, resampled[metric]);
      performance.metrics[metric] = Unite(estimate, BoundMetric(metric, estimate, subjects.count, isCrossValidated));
    }
    resampledErrors.push_back(ToEigen(resampled["mean_absolute_error"]));
    performance.lead = FromResamples(performances[0].metrics["mean_absolute_error"].value -
                                       performance.metrics["mean_absolute_error"].value,
                                     ToStd(resampledErrors.front() - resampledErrors.back()));
  }
  return performances;
}
} // namespace itk::lot
