#include "study/LocalTests.h"

#include "base/VectorKernels.h"
#include "embed/Descriptors.h"
#include "study/Regions.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** What turns each scan's unit masses into the comparison's unit. */
VectorXd
FindFactors(const MapStore & store)
{
  const Preparation & preparation = store.GetPreparation();
  const VectorXd      totals = ToEigen(store.GetTotals());
  return preparation.UsesTotals() ? VectorXd(totals / VoxelVolume(preparation.grid)) : VectorXd::Ones(totals.size());
}

/** The places that hold at least a twentieth of the typical mass. */
Rows
ListBright(const std::vector<float> & mass)
{
  const double faint = 0.05 * Dot(mass.data(), mass.data(), mass.size());
  return FindPositiveEntries(Eigen::VectorXf::Map(mass.data(), Count(mass)).cast<double>().array() - faint);
}

std::size_t
CountSignificant(const Raster & p)
{
  return std::count_if(p.values.begin(), p.values.end(), [](float each) { return each <= SignificanceLevel; });
}

/** Where the controls have next to nothing, a change is given as a thousand percent rather than as infinite. */
float
FloorLevel(float level, float change)
{
  return std::max({ level, std::abs(change) / 10, std::numeric_limits<float>::min() });
}

Estimate
Multiply(const Estimate & estimate, double factor)
{
  const double by = std::isfinite(factor) && factor > 0 ? factor : NAN;
  return { by * estimate.value, by * estimate.low, by * estimate.high };
}

/** All that are significant, and enough others to show what came close. */
std::vector<Cluster>
LocateClusters(const PlaceTests & tests, const std::string & measure, const Grid & grid, const Atlas * atlas)
{
  constexpr std::size_t fewest = 20;
  std::vector<Cluster>  clusters;
  for (std::size_t index = 0;
       index < tests.clusters.size() && (index < fewest || tests.clusterP[index] <= SignificanceLevel);
       ++index)
  {
    Cluster & cluster = clusters.emplace_back(LocateCluster(tests.clusters[index], grid, atlas));
    cluster.measure = measure;
    cluster.sign = tests.hasSigns ? cluster.sign : 0;
    cluster.p = tests.clusterP[index];
    cluster.peakStatistic = tests.statistics[tests.clusters[index].peak];
  }
  return clusters;
}

/** Each scan's mean over each of the first clusters. Given weights, the values have been multiplied by their roots. */
MatrixXd
AverageOverClusters(const Measurements &       measurements,
                    const PlaceTests &         tests,
                    std::size_t                count,
                    const std::vector<float> & weights,
                    std::size_t                channel,
                    const Execution &          execution)
{
  MatrixXd means(measurements.factors.size(), count);
  execution.ForEach(count > 0 ? means.rows() : 0, [&](std::size_t scan) {
    std::vector<float> values(CountVoxels(measurements.shape));
    measurements.values.Read(scan, (measurements.firstChannel + channel) * values.size(), values.size(), values.data());
    for (EigenIndex index = 0; index < means.cols(); ++index)
    {
      double sum = 0;
      double total = 0;
      for (const std::size_t place : tests.clusters[index].voxels)
      {
        const double weight = weights.empty() ? 1 : weights[place];
        sum += std::sqrt(weight) * values[place];
        total += weight;
      }
      means(static_cast<EigenIndex>(scan), index) = sum / total;
    }
  });
  return measurements.factors.asDiagonal() * means;
}

struct Difference
{
  Estimate    change;
  double      level;
  std::string contrast;
};

/** Between the groups that differ most. Several columns are a vector, whose change is measured along itself. */
Difference
EstimateDifference(const MatrixXd & values, const Design & design, const LinearModel & model)
{
  const MatrixXd coefficients = model.GetCoefficientWeights().transpose() * values;
  const Contrast contrast = FindWidestContrast(coefficients);
  const VectorXd weights = contrast.GetWeights(design);
  const VectorXd axis =
    values.cols() > 1 ? VectorXd((coefficients.transpose() * weights).normalized()) : VectorXd::Ones(1);
  return { model.EstimateContrast(weights, values * axis),
           (values * axis).mean() + contrast.GetWeightsToBase(design).dot(coefficients * axis),
           design.groups.size() > 2 ? contrast.Describe(design) : "" };
}
} // namespace

void
LocalTests::TestUptake(const Contrast & contrast, Comparison & result, const Execution & execution) const
{
  const Grid &       grid = result.mean.grid;
  const Measurements uptake{
    store.GetMasses(), FindFactors(store), grid.size, 0, 1, ListBright(ToDensity(result.mean).mass)
  };
  PlaceTests tests = TestPlaces(uptake, model, relabellings, clusterP, store, execution);
  result.clusterThreshold = tests.threshold;
  result.p = result.voxelP = { grid, std::vector<float>(tests.p.size(), 1) };
  std::ranges::transform(tests.p, result.voxelP.values.begin(), ToStoredP);
  for (std::size_t index = 0; index < tests.clusters.size(); ++index)
  {
    for (const std::size_t voxel : tests.clusters[index].voxels)
    {
      result.p.values[voxel] = ToStoredP(tests.clusterP[index]);
    }
  }
  result.significantVoxels = CountSignificant(result.p);
  result.significantVoxelsAlone = CountSignificant(result.voxelP);

  result.clusters = LocateClusters(tests, "uptake", grid, atlas);
  const MatrixXd means = AverageOverClusters(uptake, tests, result.clusters.size(), {}, 0, execution);
  for (EigenIndex index = 0; index < means.cols(); ++index)
  {
    const Difference difference = EstimateDifference(means.col(index), design, model);
    result.clusters[index].effect = Multiply(difference.change, 100 / difference.level);
    result.clusters[index].contrast = difference.contrast;
  }
  result.t = { grid, std::move(tests.statistics) };

  const Rows     all = AllRows(store.GetNumberOfRows());
  const MatrixXd coefficients = model.GetCoefficientWeights();
  const VectorXd toLevel =
    (coefficients * contrast.GetWeightsToBase(design)).array() + 1 / static_cast<double>(all.size());
  const std::vector<float> levels = Combine(uptake.values, all, uptake.factors.cwiseProduct(toLevel), execution);
  result.change = {
    grid,
    Combine(uptake.values, all, uptake.factors.cwiseProduct(coefficients * contrast.GetWeights(design)), execution)
  };
  result.percentChange = { grid, std::vector<float>(levels.size()) };
  for (const std::size_t voxel : uptake.tested)
  {
    result.percentChange.values[voxel] =
      100 * result.change.values[voxel] / FloorLevel(levels[voxel], result.change.values[voxel]);
  }
}

void
LocalTests::TestTransport(const TangentSpace & space,
                          const RowStore &     descriptors,
                          Comparison &         result,
                          const Execution &    execution) const
{
  const Shape        block = FindBlock(space.GetGrid(), MostBlocks);
  const Grid         grid = GridOfBlocks(space.GetGrid(), block);
  const Blur         toBlocks(space.GetGrid().size, {}, block);
  std::vector<float> masses;
  std::vector<float> weights;
  toBlocks.Apply(space.GetTemplate().mass.data(), masses);
  toBlocks.Apply(space.GetWeights().data(), weights);
  // These ask how uptake differs, so they share the chance of an error, and none counts unless uptake does.
  const double      leastP = result.clusters.empty() ? 1 : result.clusters[0].p;
  const std::size_t measures = space.HasGrowth() ? 2 : 1;
  for (std::size_t measure = 0; measure < measures; ++measure)
  {
    const bool         isGrowth = measure == 1;
    const Measurements values{ descriptors,
                               VectorXd::Ones(Count(design.cohort)),
                               grid.size,
                               isGrowth ? grid.dimension : 0,
                               isGrowth ? 1 : grid.dimension,
                               ListBright(masses) };
    const PlaceTests   tests =
      TestPlaces(values, model, relabellings, clusterP, store, execution.Step(measure, measures));
    std::vector<Cluster>  clusters = LocateClusters(tests, isGrowth ? "growth" : "displacement", grid, atlas);
    std::vector<MatrixXd> means;
    for (std::size_t channel = 0; channel < values.channels; ++channel)
    {
      means.push_back(AverageOverClusters(values, tests, clusters.size(), weights, channel, execution));
    }
    for (EigenIndex index = 0; index < Count(clusters); ++index)
    {
      const MatrixXd own =
        MatrixXd::NullaryExpr(Count(design.cohort), Count(means), [&](EigenIndex scan, EigenIndex channel) {
          return means[channel](scan, index);
        });
      Cluster & cluster = clusters[index];
      // The growth's channel is the reach times the rise in its root.
      const Difference difference = EstimateDifference(
        isGrowth ? MatrixXd((1 + own.array() / space.GetOptions().reach).square()) : own, design, model);
      cluster.effect = Multiply(difference.change, isGrowth ? 100 / difference.level : 1);
      cluster.contrast = difference.contrast;
      cluster.p = std::clamp(static_cast<double>(measures) * cluster.p, leastP, 1.0);
    }
    result.clusters.insert(result.clusters.end(), clusters.begin(), clusters.end());
  }
  std::ranges::stable_sort(result.clusters, [](const Cluster & first, const Cluster & second) {
    return std::pair(first.p, -first.mass) < std::pair(second.p, -second.mass);
  });
}

void
LocalTests::TestRegions(const std::map<double, Rows> & regions, Comparison & result, const Execution & execution) const
{
  // Shares add up over a region, whereas concentrations are averaged.
  const bool     isAveraged = store.GetPreparation().UsesTotals();
  const VectorXd factors = FindFactors(store);
  MatrixXd       data(factors.size(), Count(regions));
  RowStore       rows = store.MakeRows(store.GetNumberOfRows(), regions.size());
  execution.ForEach(store.GetNumberOfRows(), [&](std::size_t row) {
    const std::vector<float> mass = store.GetDensity(row).mass;
    std::vector<float>       own;
    for (const auto & [label, voxels] : regions)
    {
      const std::vector<float> values = Select(mass, voxels);
      own.push_back(static_cast<float>(std::accumulate(values.begin(), values.end(), 0.0) /
                                       static_cast<double>(isAveraged ? voxels.size() : 1)));
    }
    const auto scan = static_cast<EigenIndex>(row);
    data.row(scan) = factors(scan) * Eigen::RowVectorXf::Map(own.data(), Count(own)).cast<double>();
    rows.Write(row, std::move(own));
  });
  const PlaceTests tests = TestPlaces({ rows, factors, { regions.size(), 1, 1 }, 0, 1, AllRows(regions.size()) },
                                      model,
                                      relabellings,
                                      0,
                                      store,
                                      execution);
  for (const auto & [label, voxels] : regions)
  {
    const std::size_t column = result.regions.size();
    const Difference  difference = EstimateDifference(data.col(static_cast<EigenIndex>(column)), design, model);
    const auto        named = atlas->names.find(label);
    result.regions.push_back({ label,
                               voxels.size(),
                               difference.level,
                               difference.change.value,
                               tests.p[column],
                               named != atlas->names.end() ? named->second : "",
                               difference.contrast });
  }
}
} // namespace itk::lot
