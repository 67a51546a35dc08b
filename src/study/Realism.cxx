#include "study/Realism.h"

#include "cohort/Columns.h"
#include "predict/Fit.h"
#include "statistics/LeastSquares.h"
#include "statistics/Metrics.h"
#include "study/Portrait.h"

#include <utility>

namespace itk::lot
{
namespace
{
constexpr std::size_t MostRealScans = 240;
constexpr std::size_t SampleCount = 100;
constexpr std::size_t FewestSubjectsToRefit = 24;

Outcome
ListClasses(const Model & model, const Rows & rows)
{
  Rows keys;
  for (const std::size_t row : rows)
  {
    keys.push_back(model.planes[model.planeOfRow[row]].classIndex);
  }
  Outcome outcome;
  static_cast<Grouping &>(outcome.classes) = GroupByKey(keys);
  outcome.classes.labels.resize(outcome.classes.count);
  outcome.covariates = outcome.conditionValues = MatrixXd(rows.size(), 0);
  return outcome;
}

Model
Refit(const Model &     model,
      const Cohort &    training,
      const Rows &      rows,
      const Storage &   storage,
      const Execution & execution)
{
  Notes        unused;
  const Cohort cohort = Select(training, rows);
  const auto held = model.planes.size() * model.planes[0].directions.size() / CountVoxels(model.preparation.grid.size);
  const MapStore store(
    cohort, { model.preparation, Select(model.placements, rows) }, storage, 2 * held, unused, execution);
  const FoldSource folds(cohort, ListClasses(model, rows), model.options.seed, unused);
  return FitModel(store, folds, model.options, unused, execution, FitScope::Synthesis);
}

Realism::Pair
FindNearest(const Portraitist &                          portraitist,
            const Rows &                                 probes,
            const std::array<std::vector<Portrait>, 2> & portraits,
            const Grouping &                             subjects)
{
  constexpr std::size_t batchSize = 256;
  Realism::Pair         nearest{ std::vector<double>(probes.size(), INFINITY),
                                 std::vector<double>(portraits[1].size(), INFINITY) };
  const Rows            all = AllRows(subjects.ofRow.size());
  for (auto first = all.begin(); first != all.end();)
  {
    const auto last = first + std::min<EigenIndex>(batchSize, all.end() - first);
    const Rows rows(std::exchange(first, last), last);
    const auto others = rows == probes ? portraits[0] : portraitist.PortrayScans(rows);
    for (std::size_t other = 0; other < rows.size(); ++other)
    {
      for (const std::size_t side : { 0, 1 })
      {
        for (std::size_t index = 0; index < portraits[side].size(); ++index)
        {
          if (side == 1 || subjects.ofRow[probes[index]] != subjects.ofRow[rows[other]])
          {
            nearest[side][index] =
              std::min<double>(nearest[side][index], (portraits[side][index].blocks - others[other].blocks).norm());
          }
        }
      }
    }
  }
  const double typical = Quantile(nearest[0], 0.5);
  if (!(typical > 0 && std::isfinite(typical)))
  {
    return {};
  }
  return { ToStd(ToEigen(nearest[0]) / typical), ToStd(ToEigen(nearest[1]) / typical) };
}

/** The measures and the voxels count alike. A linear rule cannot see that one kind lies nearer to the mean, so that
 * distance is a measure too. */
MatrixXd
ToFeatures(const std::vector<Portrait> & portraits)
{
  Eigen::MatrixXf voxels(portraits[0].blocks.size(), Count(portraits));
  MatrixXd        measures(Count(portraits), 7);
  for (EigenIndex row = 0; row < measures.rows(); ++row)
  {
    const Portrait & own = portraits[row];
    voxels.col(row) = own.blocks.normalized().cwiseSqrt();
    measures.row(row) << std::log(own.total), std::log(own.peak), std::log(own.volume), std::log(own.smoothness),
      own.grain[0], own.grain[1], 0;
  }
  const MatrixXd gram = Centre((voxels.transpose() * voxels).cast<double>());
  measures.rightCols(1) = gram.diagonal().cwiseMax(0).cwiseSqrt();
  const Eigenpairs axes = LeadingEigenpairs(gram, gram.rows());
  const double     scale = static_cast<double>(measures.size()) / std::max(gram.trace(), 1e-30);
  return JoinColumns(Standardise(measures, AllRows(portraits.size())),
                     axes.vectors * (scale * axes.values).cwiseMax(0).cwiseSqrt().asDiagonal());
}

/** There are as many samples as real scans. Each is held out with one of those, which keeps every fold balanced. */
Estimate
TellApart(std::vector<Portrait> portraits, Grouping subjects, const std::vector<Portrait> & samples)
{
  constexpr std::size_t foldCount = 5;
  const std::size_t     half = portraits.size();
  portraits.insert(portraits.end(), samples.begin(), samples.end());
  Rows truth(2 * half);
  for (std::size_t row = 0; row < half; ++row)
  {
    truth[half + row] = 1;
    subjects.ofRow.push_back(subjects.count++);
  }
  const MatrixXd features = ToFeatures(portraits);
  const VectorXd signs =
    VectorXd::NullaryExpr(Count(truth), [&](EigenIndex row) { return truth[row] == 1 ? 1.0 : -1.0; });
  VectorXd scores(Count(truth));
  for (std::size_t number = 0; number < foldCount; ++number)
  {
    Fold fold;
    for (std::size_t row = 0; row < truth.size(); ++row)
    {
      (subjects.ofRow[row % half] % foldCount == number ? fold.heldOut : fold.training).push_back(row);
    }
    const MatrixXd centred = features.rowwise() - SelectRows(features, fold.training).colwise().mean();
    const VectorXd weights = FitRidge(SelectRows(centred, fold.training), SelectRows(signs, fold.training));
    AssignRows(scores, fold.heldOut, SelectRows(centred, fold.heldOut) * weights);
  }
  const VectorXd chances = (1 + scores.array().tanh()) / 2;
  return MeasurePerformance({ JoinColumns(1 - chances.array(), chances) }, truth, subjects, 1, 0, true)[0].metrics.at(
    "auc");
}
} // namespace

Realism
MeasureRealism(const Model & model, const Cohort & training, const Storage & storage, const Execution & execution)
{
  Notes            unused;
  const FoldSource folds(training, ListClasses(model, AllRows(training.size())), model.options.seed, unused);
  Rows             probes = ListHeldOut(folds.Stratify(1));
  probes = probes.empty() ? AllRows(training.size()) : probes;
  probes = Select(probes, SpaceEvenly(probes.size(), MostRealScans));

  const Portraitist portraitist(
    model, training, execution.Within(storage.memory, CountVoxels(model.preparation.grid.size)));
  const std::array portraits{ portraitist.PortrayScans(probes), portraitist.PortraySamples(model, SampleCount) };
  Realism          realism;
  for (const std::size_t side : { 0, 1 })
  {
    for (const Portrait & portrait : portraits[side])
    {
      realism.totals[side].push_back(portrait.total);
      realism.peaks[side].push_back(portrait.peak);
      realism.volumes[side].push_back(portrait.volume);
      realism.smoothness[side].push_back(portrait.smoothness);
    }
  }
  realism.nearest = FindNearest(portraitist, probes, portraits, folds.GetSubjects());

  const FoldSource thirds(Select(training, probes), ListClasses(model, probes), model.options.seed, unused);
  if (thirds.GetSubjects().count >= FewestSubjectsToRefit && !IsSynthetic(training[probes[0]]))
  {
    const Fold fold = thirds.Stratify(3)[0];
    const auto twin = Refit(model, training, Select(probes, fold.training), storage, execution);
    realism.heldOut = fold.heldOut.size();
    realism.refitted = fold.training.size();
    realism.auc = TellApart(Select(portraits[0], fold.heldOut),
                            GroupByKey(Select(thirds.GetSubjects().ofRow, fold.heldOut)),
                            portraitist.PortraySamples(twin, fold.heldOut.size()));
  }
  return realism;
}
} // namespace itk::lot
