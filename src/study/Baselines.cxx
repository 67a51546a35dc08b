#include "study/Baselines.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "embed/ViewFit.h"
#include "prepare/Mask.h"
#include "prepare/StandardSpace.h"
#include "statistics/LeastSquares.h"
#include "transport/Vicinity.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** What each centred covariate adds to each feature. */
MatrixXd
FitEffects(const MatrixXd & covariates, const MatrixXd & features)
{
  if (covariates.cols() == 0)
  {
    return MatrixXd::Zero(0, features.cols());
  }
  return SolveLeastSquares(covariates, features.rowwise() - features.colwise().mean());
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
  operator()(const Density & density) const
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

Baselines::Baselines(const MapStore &            store,
                     const MatrixXd &            covariates,
                     const ImageProvider *       targetRegion,
                     bool                        usesTotals,
                     const FoldSource &          folds,
                     const std::vector<double> & priors,
                     const Execution &           execution)
  : m_Adjustment(folds.GetOutcome().adjustment)
{
  const Preparation & preparation = store.GetPreparation();
  const Rows          rows = AllRows(store.GetNumberOfRows());
  const Outcome &     outcome = folds.GetOutcome();
  const auto          add = [&](const std::string & name, const MatrixXd & training, Describe describe) {
    m_Baselines.push_back({ name, std::move(describe), LinearPredictor(training, folds, priors) });
  };
  const auto addAdjusted = [&](const std::string & name, const MatrixXd & training, auto describe) {
    // Without covariates these are empty, which only a lazy product takes safely.
    const MatrixXd effects = FitEffects(outcome.covariates, training);
    add(name,
        training - outcome.covariates.lazyProduct(effects),
        [effects, describe = std::move(describe)](const Observation & scan) -> MatrixXd {
          return describe(scan.density) - scan.adjusted.transpose().lazyProduct(effects);
        });
  };
  const auto addVoxels = [&](const std::string & name, double fwhm, const Execution & stage) {
    VoxelComponents components(store, fwhm, usesTotals, stage);
    const MatrixXd  training = components.GetTraining();
    addAdjusted(name, training, std::move(components));
  };

  addVoxels("linear on voxels", 0, execution.Step(0, 2));

  std::vector<float> region;
  std::string        name = "total uptake";
  if (targetRegion != nullptr)
  {
    region = Concerning("the target region", [&] {
      RequireKnownSpace(preparation, targetRegion->GetHeader({}).grid);
      return RegridMask(targetRegion->Load({}), preparation.grid, execution);
    });
    name = preparation.referenceRegion.empty() ? "target uptake" : "composite SUVR";
  }
  const auto measureUptake = [region, usesTotals](const Density & density) -> MatrixXd {
    const double share = region.empty() ? 1 : Dot(region.data(), density.mass.data(), region.size()) + 1e-9;
    return MatrixXd::Constant(1, 1, std::log((usesTotals ? density.total : 1) * share));
  };
  MatrixXd uptakes(rows.size(), 1);
  execution.ForEach(rows.size(), [&](std::size_t row) {
    uptakes.row(static_cast<EigenIndex>(row)) = measureUptake(store.GetDensity(row));
  });
  addAdjusted(name, uptakes, measureUptake);

  if (covariates.cols() > 0)
  {
    add("covariates", covariates, [](const Observation & scan) -> MatrixXd { return scan.covariates.transpose(); });
  }
  // Growth is much like a ratio of images that were smoothed by the reach, so this is its nearest rival.
  const double reach = ResolveReach(MakeGrowingMapOptions(), store.GetMeanDensity(rows, execution)).reach;
  addVoxels("smoothed voxels", reach, execution.Step(1, 2));
  if (outcome.IsNumeric())
  {
    add(TrainingMean, MatrixXd::Zero(Count(rows), 1), [](const Observation &) -> MatrixXd {
      return MatrixXd::Zero(1, 1);
    });
  }
}

std::vector<std::string>
Baselines::GetNames() const
{
  std::vector<std::string> names(m_Baselines.size());
  std::ranges::transform(m_Baselines, names.begin(), [](const Baseline & each) { return each.name; });
  return names;
}

std::vector<Classification>
Baselines::Predict(const Density & density, const Scan & scan, const VectorXd & covariates) const
{
  std::vector<std::string>    flags;
  const Observation           observation{ density, covariates, m_Adjustment.Encode(scan, flags) };
  std::vector<Classification> results(m_Baselines.size());
  std::ranges::transform(
    m_Baselines, results.begin(), [&](const Baseline & each) { return each.predictor(each.describe(observation)); });
  return results;
}
} // namespace itk::lot
