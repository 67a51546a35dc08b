#include "study/Baselines.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "embed/ViewFit.h"
#include "prepare/Mask.h"
#include "statistics/Calibration.h"
#include "statistics/Discriminants.h"

namespace itk::lot
{
namespace
{
MatrixXd
FitLinear(const MatrixXd & points, const Grouping & classes, const std::vector<Fold> & folds)
{
  MatrixXd best;
  double   leastLoss = std::numeric_limits<double>::infinity();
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
    const Calibration calibration = Calibrate({ scores }, classes.ofRow);
    if (calibration.loss < leastLoss)
    {
      leastLoss = calibration.loss;
      best = calibration.weights(0) * weights;
      best.bottomRows(1) += (calibration.bias + calibration.logPriors).transpose();
    }
  }
  return best;
}
} // namespace

Baselines::Baselines(const MapStore &      store,
                     const MatrixXd &      covariates,
                     const ImageProvider * targetRegion,
                     bool                  usesTotals,
                     const FoldSource &    foldSource,
                     const Execution &     execution)
  : m_UsesTotals(usesTotals)
  , m_Blocks(store.GetPreparation().grid.size, {}, FindBlock(store.GetPreparation().grid, MostBlocks))
{
  if (targetRegion != nullptr)
  {
    m_TargetRegion = Concerning(
      "the target region", [&] { return RegridMask(targetRegion->Load({}), store.GetPreparation().grid, execution); });
  }
  const std::size_t   rows = store.GetNumberOfRows();
  RowStore            descriptors = store.MakeRows(rows, CountVoxels(m_Blocks.GetOutputShape()));
  std::vector<double> uptakes(rows);
  execution.ForEach(rows, [&](std::size_t row) {
    const Density density = store.GetDensity(row);
    descriptors.Write(row, DescribeVoxels(density));
    uptakes[row] = MeasureUptake(density);
  });
  m_Voxels = FitView(descriptors, usesTotals ? store.GetTotals() : std::vector<double>(), 0, execution, 300);

  const Grouping &        classes = foldSource.GetOutcome().classes;
  const std::vector<Fold> folds = foldSource.MakeInnerFolds();
  const bool              hasUnit = !store.GetPreparation().referenceRegion.empty();
  m_Classifiers.push_back({ "linear on voxels", FitLinear(m_Voxels.training.coordinates, classes, folds) });
  m_Classifiers.push_back({ targetRegion == nullptr ? "total uptake"
                            : hasUnit               ? "composite SUVR"
                                                    : "target uptake",
                            FitLinear(ToEigen(uptakes), classes, folds) });
  if (covariates.cols() > 0)
  {
    m_Classifiers.push_back({ "covariates", FitLinear(covariates, classes, folds) });
  }
}

std::vector<float>
Baselines::DescribeVoxels(const Density & density) const
{
  std::vector<float> blocks;
  m_Blocks.Apply(density.mass.data(), blocks);
  return blocks;
}

double
Baselines::MeasureUptake(const Density & density) const
{
  return std::log(
    (m_UsesTotals ? density.total : 1) *
    (m_TargetRegion.empty() ? 1 : Dot(m_TargetRegion.data(), density.mass.data(), density.mass.size()) + 1e-9));
}

std::vector<std::string>
Baselines::GetNames() const
{
  std::vector<std::string> names(m_Classifiers.size());
  std::transform(
    m_Classifiers.begin(), m_Classifiers.end(), names.begin(), [](const Linear & linear) { return linear.name; });
  return names;
}

std::vector<VectorXd>
Baselines::Classify(const Density & density, const VectorXd & covariates) const
{
  const std::array<MatrixXd, 3> features{ m_Voxels.Locate(DescribeVoxels(density), density.total).coordinates,
                                          MatrixXd::Constant(1, 1, MeasureUptake(density)),
                                          covariates.transpose() };
  std::vector<VectorXd>         posteriors;
  for (std::size_t index = 0; index < m_Classifiers.size(); ++index)
  {
    posteriors.emplace_back(Softmax(AppendOnes(features.at(index)) * m_Classifiers[index].weights).transpose());
  }
  return posteriors;
}
} // namespace itk::lot
