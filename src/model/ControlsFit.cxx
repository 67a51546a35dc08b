#include "model/ControlsFit.h"

#include "statistics/Regression.h"
#include "transport/Vicinity.h"

#include ITK_EIGEN(QR)

#include <algorithm>

namespace itk::lot
{
namespace
{
/** The automatic reach follows the size of what is imaged. In a brain, these are about 6, 10, 17 and 28 mm. */
constexpr std::array WidthsInReaches{ 0.4, 0.66, 1.1, 1.85 };

/** The indicators of a covariate's levels sum to a constant, so a design's normal matrix has only a pseudo-inverse. */
struct NormalInverse
{
  NormalInverse(const MatrixXd & design, const VectorXd & weights)
  {
    constexpr double                                 negligible = 1e-10;
    Eigen::CompleteOrthogonalDecomposition<MatrixXd> decomposition;
    decomposition.setThreshold(negligible).compute(design.transpose() * weights.asDiagonal() * design);
    matrix = decomposition.pseudoInverse();
    rank = decomposition.rank();
  }

  MatrixXd    matrix;
  std::size_t rank;
};

class ControlsFitter
{
public:
  ControlsFitter(const MixtureModel & model,
                 const MapStore &     store,
                 const FoldSource &   folds,
                 Rows                 rows,
                 std::vector<double>  widths)
    : m_Model(model)
    , m_Store(store)
    , m_Rows(std::move(rows))
    , m_Widths(std::move(widths))
    , m_Grid(model.meanSpace.GetTemplate(), m_Widths)
    , m_Subjects(GroupByKey(Select(folds.GetSubjects().ofRow, m_Rows)))
    , m_Covariates(SelectRows(folds.GetOutcome().covariates, m_Rows))
  {}

  Controls
  Fit(const Execution & execution)
  {
    m_Controls.subjects = m_Subjects.count;
    if (m_Rows.empty())
    {
      return m_Controls;
    }
    m_Weights = WeighSubjectsEqually(m_Subjects);
    MakeDesign();
    const NormalInverse inverse(m_Design, m_Weights);
    m_Rank = inverse.rank;
    // The others must still have a spread once a subject is held out.
    if (m_Subjects.count < m_Rank + 2)
    {
      return m_Controls;
    }
    m_Controls.widths = m_Widths;
    m_Controls.covariance = inverse.matrix;
    FitCoefficients(execution);
    FitSpreads(execution.Stage(0, 0.4));
    FitPeaks(execution.Stage(0.4, 1));
    return std::move(m_Controls);
  }

private:
  void
  MakeDesign()
  {
    for (EigenIndex column = 0; column < m_Covariates.cols(); ++column)
    {
      // Offsets from the first value are exactly zero for a constant, whose rounding would otherwise be fitted.
      const VectorXd offsets = m_Covariates.col(column).array() - m_Covariates(0, column);
      const double   mean = offsets.dot(m_Weights) / m_Weights.sum();
      m_Controls.centres.push_back(m_Covariates(0, column) + mean);
      m_Controls.extents.push_back((offsets.array() - mean).abs().maxCoeff());
    }
    m_Design.resize(m_Covariates.rows(), m_Covariates.cols() + 1);
    for (EigenIndex row = 0; row < m_Design.rows(); ++row)
    {
      m_Design.row(row) = m_Controls.ToDesign(m_Covariates.row(row));
    }
  }

  float
  GetScale(std::size_t place) const
  {
    return FindControlScale(m_Model, m_Store.GetScales()[m_Rows[place]].total);
  }

  Eigen::ArrayXf
  ReadBlocks(std::size_t place) const
  {
    return GetScale(place) * m_Grid.ToBlocks(m_Store.GetMasses().Read(m_Rows[place]).data());
  }

  Eigen::ArrayXf
  Expect(std::size_t place) const
  {
    return m_Controls.Expect(m_Design.row(static_cast<EigenIndex>(place)));
  }

  void
  FitCoefficients(const Execution & execution)
  {
    const VectorXd scales = VectorXd::NullaryExpr(Count(m_Rows), [&](EigenIndex place) { return GetScale(place); });
    const MatrixXd factors = scales.cwiseProduct(m_Weights).asDiagonal() * m_Design * m_Controls.covariance;
    for (EigenIndex column = 0; column < factors.cols(); ++column)
    {
      const Eigen::ArrayXf image =
        m_Grid.ToBlocks(Combine(m_Store.GetMasses(), m_Rows, factors.col(column), execution).data());
      m_Controls.coefficients.insert(m_Controls.coefficients.end(), image.data(), image.data() + image.size());
    }
    m_Mean = m_Controls.Expect(VectorXd::Unit(factors.cols(), 0));
  }

  void
  FitSpreads(const Execution & execution)
  {
    m_Squares.setZero(m_Mean.size(), Count(m_Widths));
    // Scans are smoothed a batch at a time and added in order, so that the threads change nothing.
    std::vector<Eigen::ArrayXXf> batch(execution.GetItemsAtOnce(), Eigen::ArrayXXf(m_Mean.size(), Count(m_Widths)));
    for (std::size_t first = 0; first < m_Rows.size(); first += batch.size())
    {
      const std::size_t count = std::min(batch.size(), m_Rows.size() - first);
      execution.ForEach(count, [&](std::size_t index) {
        const Eigen::ArrayXf residual = m_Grid.RemoveShifts(ReadBlocks(first + index) - Expect(first + index));
        for (EigenIndex width = 0; width < Count(m_Widths); ++width)
        {
          batch[index].col(width) = m_Grid.Smooth(residual, width);
        }
      });
      for (std::size_t index = 0; index < count; ++index)
      {
        m_Squares += m_Weights.data()[first + index] * batch[index].cast<double>().square();
      }
      execution.Report(static_cast<double>(first) / static_cast<double>(m_Rows.size()));
    }
    const SpreadModerator moderate(m_Mean);
    const auto            freedom = static_cast<double>(m_Subjects.count - m_Rank);
    for (EigenIndex width = 0; width < Count(m_Widths); ++width)
    {
      const Eigen::ArrayXf spreads = moderate((m_Squares.col(width) / freedom).cast<float>());
      m_Controls.spreads.insert(m_Controls.spreads.end(), spreads.data(), spreads.data() + spreads.size());
    }
  }

  /** Returns the peak of each of a subject's scans at each width, as a fit without that subject would give them. It
   * returns no rows if the others cannot account for the subject's covariates. */
  MatrixXd
  HoldOut(const Rows & own) const
  {
    VectorXd othersWeights = m_Weights;
    AssignRows(othersWeights, own, VectorXd::Zero(Count(own)));
    const NormalInverse others(m_Design, othersWeights);
    if (others.rank < m_Rank)
    {
      return {};
    }
    // The leverage takes the whole fit's residuals to the errors of a fit without the subject, so none is repeated.
    const MatrixXd        design = SelectRows(m_Design, own);
    const MatrixXd        leverage = design * others.matrix * design.transpose();
    const double          weight = 1 / static_cast<double>(own.size());
    const Eigen::MatrixXf toErrors = (MatrixXd::Identity(Count(own), Count(own)) + weight * leverage).cast<float>();

    Eigen::ArrayXf  mean = static_cast<float>(m_Subjects.count) * m_Mean;
    Eigen::ArrayXXf residuals(m_Mean.size(), Count(own));
    for (EigenIndex scan = 0; scan < Count(own); ++scan)
    {
      const Eigen::ArrayXf image = ReadBlocks(own[scan]);
      mean -= static_cast<float>(weight) * image;
      residuals.col(scan) = m_Grid.RemoveShifts(image - Expect(own[scan]));
    }
    const SpreadModerator moderate(mean / static_cast<float>(m_Subjects.count - 1));
    const auto            freedom = static_cast<double>(m_Subjects.count - 1 - m_Rank);

    MatrixXd        peaks(Count(own), Count(m_Widths));
    Eigen::ArrayXXf smooth(m_Mean.size(), Count(own));
    for (EigenIndex width = 0; width < peaks.cols(); ++width)
    {
      for (EigenIndex scan = 0; scan < Count(own); ++scan)
      {
        smooth.col(scan) = m_Grid.Smooth(residuals.col(scan), width);
      }
      const Eigen::ArrayXXf errors = smooth.matrix() * toErrors;
      Eigen::ArrayXd        squares = m_Squares.col(width);
      for (EigenIndex scan = 0; scan < Count(own); ++scan)
      {
        squares -= weight * smooth.col(scan).cast<double>() * errors.col(scan).cast<double>();
      }
      const Eigen::ArrayXf spreads = moderate((squares / freedom).cast<float>());
      for (EigenIndex scan = 0; scan < Count(own); ++scan)
      {
        peaks(scan, width) = (errors.col(scan).abs() / spreads).maxCoeff() / std::sqrt(1 + leverage(scan, scan));
      }
    }
    return peaks;
  }

  void
  FitPeaks(const Execution & execution)
  {
    const std::vector<Rows> subjects = m_Subjects.Split();
    std::vector<MatrixXd>   peaks(subjects.size());
    execution.ForEachItem(subjects.size(),
                          [&](std::size_t subject, const Execution &) { peaks[subject] = HoldOut(subjects[subject]); });
    std::erase_if(peaks, [](const MatrixXd & each) { return each.size() == 0; });

    // Narrow smoothing leaves more independent places, whose peak would otherwise hide a wide and faint deviation.
    VectorXd usual(Count(m_Widths));
    for (EigenIndex width = 0; width < usual.size(); ++width)
    {
      usual(width) = Quantile(ToStd(VectorXd::NullaryExpr(
                                Count(peaks), [&](EigenIndex subject) { return peaks[subject].col(width).mean(); })),
                              0.5);
    }
    const VectorXd gains = (usual.array() > 0).select(usual.mean() / usual.array(), 1);
    m_Controls.gains = ToStd(gains);

    std::multimap<double, double, std::greater<>> ranked;
    for (const MatrixXd & own : peaks)
    {
      for (EigenIndex scan = 0; scan < own.rows(); ++scan)
      {
        ranked.emplace(static_cast<float>((own.row(scan) * gains.asDiagonal()).maxCoeff()),
                       1 / static_cast<double>(own.rows()));
      }
    }
    for (const auto & [peak, weight] : ranked)
    {
      m_Controls.peaks.push_back(peak);
      m_Controls.weights.push_back(weight);
    }
  }

  const MixtureModel & m_Model;
  const MapStore &     m_Store;
  Rows                 m_Rows;
  std::vector<double>  m_Widths;
  ControlGrid          m_Grid;
  Grouping             m_Subjects;
  MatrixXd             m_Covariates;
  VectorXd             m_Weights;
  MatrixXd             m_Design;
  std::size_t          m_Rank{};
  Eigen::ArrayXf       m_Mean;
  /** Each width has a column of the weighted sums of the squared residuals. */
  Eigen::ArrayXXd m_Squares;
  Controls        m_Controls;
};
} // namespace

std::vector<Controls>
FitControls(const MixtureModel & model, const MapStore & store, const FoldSource & folds, const Execution & execution)
{
  const Classes &   classes = folds.GetOutcome().classes;
  std::vector<Rows> members(classes.count);
  for (const std::size_t row : ListHeldOut(folds.Stratify(1)))
  {
    members[classes.ofRow[row]].push_back(row);
  }
  const double        reach = ResolveReach(MakeGrowingMapOptions(), model.meanSpace.GetTemplate()).reach;
  std::vector<double> widths(WidthsInReaches.size());
  std::ranges::transform(WidthsInReaches, widths.begin(), [reach](double share) { return share * reach; });

  std::vector<Controls> fitted;
  fitted.reserve(members.size());
  for (const Rows & rows : members)
  {
    fitted.push_back(ControlsFitter(model, store, folds, rows, widths)
                       .Fit(store.Limit(execution.Step(fitted.size(), members.size()))));
  }
  return fitted;
}

float
FindControlScale(const MixtureModel & model, double total)
{
  return static_cast<float>(model.preparation.UsesTotals() ? total / model.meanSpace.GetTemplate().total : 1);
}
} // namespace itk::lot
