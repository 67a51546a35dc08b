#include "statistics/Metrics.h"

#include "statistics/Resampling.h"
#include "statistics/ScoreIntervals.h"

#include <algorithm>
#include <set>

namespace itk::lot
{
namespace
{
Rows
RankDescending(const VectorXd & scores)
{
  Rows order = AllRows(scores.size());
  std::ranges::stable_sort(order, [&](EigenIndex first, EigenIndex second) { return scores(first) > scores(second); });
  return order;
}

/** In weighted counts rather than rates. Tied scores make one step. */
Curve
CountAbove(const VectorXd & scores,
           const Rows &     order,
           const Rows &     truth,
           std::size_t      positive,
           const VectorXd & weights)
{
  Curve curve{ { 0 }, { 0 } };
  for (std::size_t place = 0; place < order.size(); ++place)
  {
    const auto row = static_cast<EigenIndex>(order[place]);
    if (place == 0 || scores(row) != scores(static_cast<EigenIndex>(order[place - 1])))
    {
      curve.x.push_back(curve.x.back());
      curve.y.push_back(curve.y.back());
    }
    (truth[row] == positive ? curve.y : curve.x).back() += weights(row);
  }
  return curve;
}

/** One classifier's metrics under any weighting of the scans. A metric is NaN if the weights leave it no cases. */
class Scorer
{
public:
  Scorer(const MatrixXd & posteriors, const Rows & truth, std::optional<std::size_t> positive)
    : m_Posteriors(posteriors)
    , m_Truth(truth)
    , m_Positive(positive)
  {
    for (EigenIndex row = 0; row < posteriors.rows(); ++row)
    {
      m_Predicted.push_back(ArgMax(posteriors.row(row)));
    }
    for (EigenIndex column = 0; column < posteriors.cols(); ++column)
    {
      if (std::count(truth.begin(), truth.end(), column) > 0)
      {
        m_Orders[column] = RankDescending(posteriors.col(column));
      }
    }
  }

  std::map<std::string, double>
  Score(const VectorXd & weights) const
  {
    const MatrixXd                confusion = Confuse(weights);
    const VectorXd                recalls = Recall(weights);
    std::map<std::string, double> metrics{ { "accuracy", confusion.trace() / confusion.sum() } };
    const auto                    classes = static_cast<double>(m_Orders.size());
    for (const auto & [column, order] : m_Orders)
    {
      metrics["balanced_accuracy"] += recalls(column) / classes;
      metrics["auc"] += Area(CountAbove(m_Posteriors.col(column), order, m_Truth, column, weights)) / classes;
    }
    if (m_Positive)
    {
      const auto positive = static_cast<EigenIndex>(*m_Positive);
      metrics["sensitivity"] = recalls(positive);
      metrics["specificity"] = 1 - (confusion.col(positive).sum() - confusion(positive, positive)) /
                                     (confusion.sum() - confusion.row(positive).sum());
    }
    return metrics;
  }

  /** Each class's sensitivity. */
  VectorXd
  Recall(const VectorXd & weights) const
  {
    const MatrixXd confusion = Confuse(weights);
    return confusion.diagonal().cwiseQuotient(confusion.rowwise().sum());
  }

private:
  MatrixXd
  Confuse(const VectorXd & weights) const
  {
    MatrixXd confusion = MatrixXd::Zero(m_Posteriors.cols(), m_Posteriors.cols());
    for (EigenIndex row = 0; row < weights.size(); ++row)
    {
      confusion(static_cast<EigenIndex>(m_Truth[row]), static_cast<EigenIndex>(m_Predicted[row])) += weights(row);
    }
    return confusion;
  }

  static double
  Area(const Curve & curve)
  {
    double area = 0;
    for (std::size_t step = 1; step < curve.x.size(); ++step)
    {
      area += (curve.x[step] - curve.x[step - 1]) * (curve.y[step] + curve.y[step - 1]) / 2;
    }
    return area / (curve.x.back() * curve.y.back());
  }

  const MatrixXd &           m_Posteriors;
  const Rows &               m_Truth;
  std::optional<std::size_t> m_Positive;
  Rows                       m_Predicted;
  /** For each class that occurs. */
  std::map<EigenIndex, Rows> m_Orders;
};

/** Widens resampled intervals to those that the numbers of subjects allow. */
class Widener
{
public:
  Widener(const Rows & truth, const Grouping & subjects, std::size_t classes, bool isCrossValidated)
    : m_Subjects(static_cast<double>(subjects.count))
    , m_IsCrossValidated(isCrossValidated)
  {
    for (const Rows & rows : SplitByGroup(truth, classes))
    {
      const Rows ofClass = Select(subjects.ofRow, rows);
      m_OfClass.push_back(static_cast<double>(std::set(ofClass.begin(), ofClass.end()).size()));
    }
    std::ranges::copy_if(m_OfClass, std::back_inserter(m_Present), [](double count) { return count > 0; });
  }

  Estimate
  WidenSensitivity(const Estimate & estimate, std::size_t label) const
  {
    return Unite(estimate, BoundProportion(estimate.value, { m_OfClass[label] }, m_IsCrossValidated));
  }

  Estimate
  Widen(const Estimate & estimate, const std::string & metric, std::size_t positive) const
  {
    if (metric == "sensitivity")
    {
      return WidenSensitivity(estimate, positive);
    }
    if (metric == "auc" && m_Present.size() == 2)
    {
      return Unite(estimate, BoundArea(estimate.value, m_Present[0], m_Present[1], m_IsCrossValidated));
    }
    std::vector<double> subjects = m_Present;
    if (metric == "accuracy")
    {
      subjects = { m_Subjects };
    }
    else if (metric == "specificity")
    {
      subjects = { std::min(m_Subjects, ToEigen(m_OfClass).sum() - m_OfClass[positive]) };
    }
    return Unite(estimate, BoundProportion(estimate.value, subjects, m_IsCrossValidated));
  }

private:
  double              m_Subjects;
  bool                m_IsCrossValidated;
  std::vector<double> m_OfClass;
  /** The same counts, for the classes that occur. */
  std::vector<double> m_Present;
};

std::vector<Estimate>
MeasureSensitivities(const Scorer &                scorer,
                     const std::vector<VectorXd> & resamples,
                     const Rows &                  truth,
                     const Widener &               widener)
{
  const VectorXd values = scorer.Recall(VectorXd::Ones(Count(truth)));
  MatrixXd       resampled(values.size(), Count(resamples));
  for (EigenIndex resample = 0; resample < resampled.cols(); ++resample)
  {
    resampled.col(resample) = scorer.Recall(resamples[resample]);
  }
  std::vector<Estimate> sensitivities(values.size());
  for (EigenIndex label = 0; label < values.size(); ++label)
  {
    sensitivities[label] = widener.WidenSensitivity(FromResamples(values(label), ToStd(resampled.row(label))), label);
  }
  return sensitivities;
}

/** The sums of the top posterior, of being right, and of one, in each bin. */
MatrixXd
BinByConfidence(const MatrixXd & posteriors, const Rows & truth)
{
  const VectorXd confidence = posteriors.rowwise().maxCoeff();
  const Rows     order = RankDescending(-confidence);
  MatrixXd       sums = MatrixXd::Zero(std::clamp<EigenIndex>(confidence.size() / 20, 1, 10), 3);
  for (EigenIndex place = 0; place < confidence.size(); ++place)
  {
    const auto row = static_cast<EigenIndex>(order[place]);
    sums.row(place * sums.rows() / confidence.size()) +=
      Eigen::RowVector3d(confidence(row), ArgMax(posteriors.row(row)) == truth[row] ? 1 : 0, 1);
  }
  return sums;
}
} // namespace

std::vector<Performance>
MeasurePerformance(const std::vector<MatrixXd> & posteriors,
                   const Rows &                  truth,
                   const Grouping &              subjects,
                   std::optional<std::size_t>    positive,
                   unsigned int                  seed,
                   bool                          isCrossValidated)
{
  const Widener               widener(truth, subjects, posteriors[0].cols(), isCrossValidated);
  const std::vector<VectorXd> resamples = ResampleSubjects(subjects, seed);

  std::vector<Performance> performances;
  VectorXd                 firstBalanced;
  for (const MatrixXd & each : posteriors)
  {
    const Scorer                               scorer(each, truth, positive);
    std::map<std::string, std::vector<double>> resampled;
    for (const VectorXd & weights : resamples)
    {
      for (const auto & [metric, value] : scorer.Score(weights))
      {
        resampled[metric].push_back(value);
      }
    }
    Performance & performance = performances.emplace_back();
    for (const auto & [metric, value] : scorer.Score(VectorXd::Ones(each.rows())))
    {
      performance.metrics[metric] =
        widener.Widen(FromResamples(value, resampled[metric]), metric, positive.value_or(0));
    }
    performance.sensitivities = MeasureSensitivities(scorer, resamples, truth, widener);
    const VectorXd balanced = ToEigen(resampled["balanced_accuracy"]);
    firstBalanced = performances.size() == 1 ? balanced : firstBalanced;
    performance.lead =
      FromResamples(performance.metrics["balanced_accuracy"].value - performances[0].metrics["balanced_accuracy"].value,
                    ToStd(balanced - firstBalanced));
    const MatrixXd bins = BinByConfidence(each, truth);
    performance.calibrationError = (bins.col(0) - bins.col(1)).cwiseAbs().sum() / bins.col(2).sum();
    for (EigenIndex row = 0; row < each.rows(); ++row)
    {
      performance.posteriors.push_back(ToStd(each.row(row)));
    }
  }
  return performances;
}

Curve
RocCurve(const MatrixXd & posteriors, const Rows & truth, std::size_t positive)
{
  const VectorXd scores = posteriors.col(static_cast<EigenIndex>(positive));
  const Curve    counts = CountAbove(scores, RankDescending(scores), truth, positive, VectorXd::Ones(scores.size()));
  return { ToStd(ToEigen(counts.x) / std::max(1.0, counts.x.back())),
           ToStd(ToEigen(counts.y) / std::max(1.0, counts.y.back())) };
}

Curve
ReliabilityCurve(const MatrixXd & posteriors, const Rows & truth)
{
  const MatrixXd bins = BinByConfidence(posteriors, truth);
  return { ToStd(bins.col(0).cwiseQuotient(bins.col(2))), ToStd(bins.col(1).cwiseQuotient(bins.col(2))) };
}
} // namespace itk::lot
