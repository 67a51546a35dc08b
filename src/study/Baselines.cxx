#include "study/Baselines.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "embed/ViewFit.h"
#include "prepare/Mask.h"
#include "statistics/Calibration.h"
#include "statistics/Discriminants.h"
#include "transport/Vicinity.h"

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
    const Rows        scored = folds.empty() ? AllRows(classes.ofRow.size()) : ListHeldOut(folds);
    const Calibration calibration = Calibrate({ SelectRows(scores, scored) }, Select(classes.ofRow, scored));
    if (calibration.loss < leastLoss)
    {
      leastLoss = calibration.loss;
      best = calibration.weights(0) * weights;
      best.bottomRows(1) += (calibration.bias + calibration.logPriors).transpose();
    }
  }
  return best;
}

/** The principal components of a cohort's voxels, after a Gaussian filter and a sum over blocks. */
class VoxelComponents
{
public:
  VoxelComponents(const MapStore & store, double fwhm, bool usesTotals, const Execution & execution)
    : m_Blur(MakeBlur(store.GetPreparation().grid, fwhm))
  {
    constexpr std::size_t components = 300;
    RowStore              descriptors = store.MakeRows(store.GetNumberOfRows(), CountVoxels(m_Blur.GetOutputShape()));
    execution.ForEach(store.GetNumberOfRows(),
                      [&](std::size_t row) { descriptors.Write(row, Describe(store.GetDensity(row))); });
    m_View = FitView(descriptors, usesTotals ? store.GetTotals() : std::vector<double>(), 0, execution, components);
  }

  const MatrixXd &
  GetTraining() const
  {
    return m_View.training.coordinates;
  }

  MatrixXd
  operator()(const Density & density, const VectorXd &) const
  {
    return m_View.Locate(Describe(density), density.total).coordinates;
  }

private:
  static Blur
  MakeBlur(const Grid & grid, double fwhm)
  {
    const double sigma = fwhm / std::sqrt(8 * std::log(2.0));
    return { grid.size,
             { sigma / grid.spacing[0], sigma / grid.spacing[1], sigma / grid.spacing[2] },
             FindBlock(grid, MostBlocks) };
  }

  std::vector<float>
  Describe(const Density & density) const
  {
    std::vector<float> blocks;
    m_Blur.Apply(density.mass.data(), blocks);
    return blocks;
  }

  Blur m_Blur;
  View m_View;
};
} // namespace

Baselines::Baselines(const MapStore &      store,
                     const MatrixXd &      covariates,
                     const ImageProvider * targetRegion,
                     bool                  usesTotals,
                     const FoldSource &    foldSource,
                     const Execution &     execution)
{
  const Preparation &     preparation = store.GetPreparation();
  const Rows              rows = AllRows(store.GetNumberOfRows());
  const std::vector<Fold> folds = foldSource.MakeInnerFolds();
  const auto              add = [&](const std::string & name, const MatrixXd & training, auto describe) {
    MatrixXd weights = FitLinear(training, foldSource.GetOutcome().classes, folds);
    m_Classifiers.push_back({ name, std::move(describe), std::move(weights) });
  };
  const auto addVoxels = [&](const std::string & name, double fwhm, const Execution & stage) {
    VoxelComponents components(store, fwhm, usesTotals, stage);
    const MatrixXd  training = components.GetTraining();
    add(name, training, std::move(components));
  };

  addVoxels("linear on voxels", 0, execution.Step(0, 2));

  std::vector<float> region;
  std::string        name = "total uptake";
  if (targetRegion != nullptr)
  {
    region =
      Concerning("the target region", [&] { return RegridMask(targetRegion->Load({}), preparation.grid, execution); });
    name = preparation.referenceRegion.empty() ? "target uptake" : "composite SUVR";
  }
  const auto measureUptake = [region, usesTotals](const Density & density, const VectorXd &) -> MatrixXd {
    const double share = region.empty() ? 1 : Dot(region.data(), density.mass.data(), region.size()) + 1e-9;
    return MatrixXd::Constant(1, 1, std::log((usesTotals ? density.total : 1) * share));
  };
  MatrixXd uptakes(rows.size(), 1);
  execution.ForEach(rows.size(), [&](std::size_t row) {
    uptakes.row(static_cast<EigenIndex>(row)) = measureUptake(store.GetDensity(row), {});
  });
  add(name, uptakes, measureUptake);

  if (covariates.cols() > 0)
  {
    add("covariates", covariates, [](const Density &, const VectorXd & own) -> MatrixXd { return own.transpose(); });
  }
  // Growth is much like a ratio of images that were smoothed by the reach, so this is its nearest rival.
  const double reach = ResolveReach(MakeGrowingMapOptions(), store.GetMeanDensity(rows, execution)).reach;
  addVoxels("smoothed voxels", reach, execution.Step(1, 2));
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
  std::vector<VectorXd> posteriors;
  for (const Linear & linear : m_Classifiers)
  {
    posteriors.emplace_back(Softmax(AppendOnes(linear.describe(density, covariates)) * linear.weights).transpose());
  }
  return posteriors;
}
} // namespace itk::lot
