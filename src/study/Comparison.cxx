#include "study/Comparison.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "study/Direction.h"
#include "study/MaximumTest.h"
#include "study/Regions.h"

namespace itk::lot
{
namespace
{
/** The direction, its five images and the results of the tests take about as much memory as this many vectors. */
constexpr std::size_t HeldVectors = 8;

/** What turns each scan's unit masses into the comparison's unit. */
VectorXd
FindFactors(const MapStore & store, std::string & unit)
{
  const Preparation & preparation = store.GetPreparation();
  if (!preparation.UsesTotals())
  {
    unit = SharesOfTotal;
    return VectorXd::Ones(static_cast<EigenIndex>(store.GetNumberOfRows()));
  }
  unit = preparation.referenceRegion.empty() ? "the scans' units" : "SUVR";
  return ToEigen(store.GetTotals()) / VoxelVolume(preparation.grid);
}

/** A focal change displaces mass everywhere, so it is located by gain and loss rather than by displacement. */
void
TestVoxels(const MapStore &    store,
           const VectorXd &    factors,
           const LinearModel & model,
           Comparison &        result,
           const Execution &   execution)
{
  const Grid &             grid = result.mean.grid;
  const std::vector<float> mean = ToDensity(result.mean).mass;
  const double             faint = 0.05 * Dot(mean.data(), mean.data(), mean.size());
  const auto               read = [&](std::size_t first, std::size_t count) {
    Eigen::MatrixXf block(count, factors.size());
    for (EigenIndex row = 0; row < factors.size(); ++row)
    {
      store.GetMasses().Read(row, first, count, block.col(row).data());
    }
    return MatrixXd(factors.asDiagonal() * block.transpose().cast<double>());
  };
  ColumnTests tests = TestColumns(
    model, mean.size(), read, [&](std::size_t voxel) { return mean[voxel] > faint; }, execution);
  result.significantVoxels =
    std::count_if(tests.p.begin(), tests.p.end(), [](float p) { return p <= static_cast<float>(SignificanceLevel); });
  result.change = { grid, std::move(tests.effect) };
  result.t = { grid, std::move(tests.t) };
  result.p = { grid, std::move(tests.p) };
}

void
TestRegions(const MapStore &               store,
            const VectorXd &               factors,
            const std::map<double, Rows> & regions,
            const Design &                 design,
            const LinearModel &            model,
            Comparison &                   result,
            const Execution &              execution)
{
  // Shares add up over a region, whereas concentrations are averaged.
  const bool isAveraged = store.GetPreparation().UsesTotals();
  MatrixXd   data(factors.size(), Count(regions));
  execution.ForEach(store.GetNumberOfRows(), [&](std::size_t row) {
    const std::vector<float> mass = store.GetDensity(row).mass;
    EigenIndex               column = 0;
    for (const auto & [label, voxels] : regions)
    {
      const std::vector<float> values = Select(mass, voxels);
      data(static_cast<EigenIndex>(row), column++) = factors(static_cast<EigenIndex>(row)) *
                                                     std::accumulate(values.begin(), values.end(), 0.0) /
                                                     static_cast<double>(isAveraged ? voxels.size() : 1);
    }
  });
  const auto read = [&](std::size_t first, std::size_t count) {
    return MatrixXd(data.middleCols(static_cast<EigenIndex>(first), static_cast<EigenIndex>(count)));
  };
  const ColumnTests tests = TestColumns(
    model, regions.size(), read, [](std::size_t) { return true; }, execution);
  const double beyondControls = design.groups.empty() ? 0 : design.variable.mean();
  for (const auto & [label, voxels] : regions)
  {
    const std::size_t column = result.regions.size();
    result.regions.push_back({ label,
                               voxels.size(),
                               data.col(static_cast<EigenIndex>(column)).mean() - beyondControls * tests.effect[column],
                               tests.effect[column],
                               tests.p[column] });
  }
}
} // namespace

Comparison
Compare(const Cohort &            cohort,
        const ComparisonOptions & options,
        const PreparationSetup &  setup,
        const Storage &           storage,
        const LabelImage *        atlas,
        Notes                     notes,
        const Execution &         execution)
{
  Validate(options);
  const Design      design = MakeDesign(cohort, options, notes);
  const LinearModel model(design.variable, design.covariates, design.subjects, options.permutations, options.seed);
  if (!model.IsEstimable() || design.subjects.count < 4)
  {
    Fail(
      "the effect of ", options.by, " cannot be estimated: there are too few subjects, or the covariates determine it");
  }
  if (design.subjects.count < design.cohort.size())
  {
    notes.emplace_back(model.IsWithinSubjects()
                         ? "The variable differs mainly within subjects, so each is its own control."
                         : "Each subject's scans are averaged, so that it counts once.");
  }
  const FittedPreparation fitted = FitPreparation(design.cohort, setup, notes, execution.Stage(0, 0.05));
  const auto              regions = atlas != nullptr
                                      ? Concerning("the atlas", [&] { return FindRegions(*atlas, fitted.preparation.grid); })
                                      : std::map<double, Rows>();
  const MapStore          store(design.cohort,
                       fitted,
                       storage,
                       HeldVectors * CountChannels(options.map, fitted.preparation.grid),
                       notes,
                       execution.Stage(0.05, 0.1));

  Comparison result;
  result.effect = design.effect;
  result.groups = design.groups;
  result.subjects = design.subjects.count;
  result.notes = std::move(notes);
  const VectorXd factors = FindFactors(store, result.unit);
  FindDirection(store, design, model, options, result, execution.Stage(0.1, 0.7));
  TestVoxels(store, factors, model, result, execution.Stage(0.7, 1));
  if (!regions.empty())
  {
    TestRegions(store, factors, regions, design, model, result, execution.Stage(1, 1));
  }
  return result;
}
} // namespace itk::lot
