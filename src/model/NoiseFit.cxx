#include "model/NoiseFit.h"

#include "grid/Blur.h"
#include "grid/Warp.h"
#include "model/ShiftFilter.h"
#include "model/ValueCurve.h"
#include "statistics/LeastSquares.h"
#include "transport/Mapper.h"

#include <set>
#include <utility>

namespace itk::lot
{
namespace
{
/** A smooth deformation needs no finer grid. */
constexpr std::size_t MostResidualBlocks = 20'000;
/** A displacement that is steeper than this, in root mean square, would often fold. */
constexpr double SteepestSlope = 0.2;
/** A lesion that lies farther than this from its nearest image is another lesion, and not that one deformed. */
constexpr double FarthestShareOfRadius = 0.25;
/** A variation must not multiply a scan's values many times over. */
constexpr double MostLogGrowth = 0.3;

Fold
HoldOutSubjects(const Rows & heldOut, const Rows & subjectOfMember)
{
  const Rows                  subjects = Select(subjectOfMember, heldOut);
  const std::set<std::size_t> isHeldOut(subjects.begin(), subjects.end());
  Fold                        fold{ {}, heldOut };
  for (std::size_t member = 0; member < subjectOfMember.size(); ++member)
  {
    if (!isHeldOut.contains(subjectOfMember[member]))
    {
      fold.training.push_back(member);
    }
  }
  return fold;
}

/** Each column combines the training rows into the point of their plane that is nearest to a held-out row. */
MatrixXd
ProjectHeldOut(const MatrixXd & gram, const Fold & fold, std::size_t components, const TangentSpace & space)
{
  const MatrixXd own = Select(gram, fold.training, fold.training);
  const MatrixXd directions = FitPpca(own, components, space.CountDimensions(), space.GetResolution()).coefficients;
  const MatrixXd products = Select(gram, fold.training, fold.heldOut).colwise() - own.rowwise().mean();
  const MatrixXd lengths = directions.transpose().lazyProduct(products);
  return directions.lazyProduct(lengths).array() + 1 / static_cast<double>(own.rows());
}

/** The slope is that of the field once it is smoothed, and is rescaled to the whole. */
Roughness
MeasureRoughness(const Grid & grid, const MatrixXd & field, const Eigen::ArrayXf & weights, const Blur & window)
{
  const Eigen::ArrayXf nearby = ApplyBlur(window, weights.data()).max(std::numeric_limits<float>::min());
  const Shape          strides = Strides(grid.size);
  double               smoothSquare = 0;
  double               squaredSlopes = 0;
  double               pairs = 0;
  for (EigenIndex column = 0; column < field.cols(); ++column)
  {
    const Eigen::ArrayXf smooth =
      ApplyBlur(window, (weights * field.col(column).array().cast<float>()).eval().data()) / nearby;
    smoothSquare += (weights * smooth.square()).sum();
    ForEachVoxel(grid.size, [&](std::size_t voxel, const Shape & index) {
      for (std::size_t axis = 0; axis < grid.dimension; ++axis)
      {
        if (index[axis] + 1 < grid.size[axis])
        {
          const auto   here = static_cast<EigenIndex>(voxel);
          const auto   next = static_cast<EigenIndex>(voxel + strides[axis]);
          const double weight = std::min(weights(here), weights(next));
          squaredSlopes += weight * std::pow((smooth(next) - smooth(here)) / grid.spacing[axis], 2);
          pairs += weight;
        }
      }
    });
  }
  const double square = weights.cast<double>().matrix().dot(field.rowwise().squaredNorm());
  const double scale = smoothSquare * pairs;
  return { square, scale > 0 ? square * squaredSlopes * static_cast<double>(field.cols()) / scale : 0 };
}

/** Splits a balanced map from the scan into a shift, a linear map and the rest.
 *
 * An optimal map has no rotation. It shows only the symmetric part of a linear map, and only that one in d of a rough
 * deformation's variance which changes the image. So each axis gets the mean square of the rest's whole vector. */
void
MeasureDeformation(const Density & real, const std::vector<float> & map, const Blur & window, Residual & residual)
{
  const EigenIndex dimension = real.grid.dimension;
  const auto       weights = Eigen::ArrayXf::Map(real.mass.data(), Count(real.mass));
  const VectorXd   shares = weights.cast<double>();
  const Affine     toWorld = IndexToWorld(real.grid);
  MatrixXd         places = MatrixXd::NullaryExpr(shares.size(), dimension, [&](EigenIndex voxel, EigenIndex axis) {
    return toWorld(ToPoint(ToIndex(real.grid.size, voxel)))[axis];
  });
  MatrixXd         field = Eigen::MatrixXf::Map(map.data(), shares.size(), dimension).cast<double>();

  const Eigen::RowVectorXd shift = shares.transpose() * field;
  field.rowwise() -= shift;
  places.rowwise() -= (shares.transpose() * places).eval();
  // A voxel's own extent keeps the fit defined for an image that is one voxel thick.
  const MatrixXd covariance = places.transpose() * shares.asDiagonal() * places +
                              MatrixXd::Identity(dimension, dimension) * std::pow(LargestSpacing(real.grid), 2) / 12;
  const MatrixXd linear = SolveLeastSquares(covariance, places.transpose() * shares.asDiagonal() * field);
  const auto     axes = static_cast<double>(dimension);
  residual.shift = shift.squaredNorm() / axes;
  residual.strain = ((linear + linear.transpose()) / 2).squaredNorm() / (axes * (axes + 1) / 2);
  residual.displacement = MeasureRoughness(real.grid, field - places * linear, weights, window);

  const double farthest = std::pow(FarthestShareOfRadius * MeasureRadius(real), 2);
  const double kept = farthest / std::max({ farthest, residual.shift + residual.displacement.square, 1e-30 });
  residual.shift *= kept;
  residual.displacement = { kept * residual.displacement.square, kept * residual.displacement.squaredSlope };
}

/** The weights sum to one. */
double
FindMedianSize(const Eigen::ArrayXf & values, const Eigen::ArrayXf & weights)
{
  Rows order = AllRows(values.size());
  std::ranges::sort(order, {}, [&](std::size_t index) { return std::abs(values.data()[index]); });
  double     passed = 0;
  const auto middle =
    std::ranges::find_if(order, [&](std::size_t index) { return (passed += weights.data()[index]) >= 0.5; });
  return std::abs(values.data()[*middle]);
}

Residual
MeasureResidual(const Density & real, Density nearest, const Execution & execution)
{
  // A sample gets its distribution of values from elsewhere, so that is no part of the noise.
  MatchValues(nearest.mass, MeasureValues(real.mass), execution);
  const Shape block = FindBlock(real.grid, MostResidualBlocks);
  const Grid  grid = GridOfBlocks(real.grid, block);
  const Blur  sumBlocks(real.grid.size, {}, block);

  std::array<Density, 2>        coarse;
  std::array<Eigen::ArrayXf, 2> sums;
  std::array<Eigen::ArrayXf, 2> roots;
  for (const std::size_t side : { 0, 1 })
  {
    const std::vector<float> & mass = (side == 0 ? real : nearest).mass;
    sums[side] = ApplyBlur(sumBlocks, mass.data());
    roots[side] = ApplyBlur(sumBlocks, Eigen::ArrayXf::Map(mass.data(), Count(mass)).sqrt().eval().data());
    coarse[side] = ToDensity({ grid, { sums[side].data(), sums[side].data() + sums[side].size() } });
  }
  const Blur window = MakeSmoothing(grid, std::max(MeasureRadius(coarse[0]) / 2, 2 * LargestSpacing(grid)));
  MapOptions options;
  options.tolerance *= 10;
  const Raster map{ grid, Mapper(coarse[0], options, {}).Map(coarse[1], {}).field };
  Residual     residual;
  MeasureDeformation(coarse[0], map.values, window, residual);

  // The mean root nearby, weighted by itself, stays the same when an edge moves, and one hot spot changes it little.
  const auto findLogLevels = [&](std::size_t side) -> Eigen::ArrayXf {
    constexpr float least = 1e-18F;
    return 2 *
           (ApplyBlur(window, sums[side].data()) / ApplyBlur(window, roots[side].data()).max(least)).max(least).log();
  };
  // Each place is compared with where it went, so that movement does not count as growth.
  const std::vector<float> there = WarpValues(findLogLevels(1).data(), map, execution);
  const Eigen::ArrayXf     differences = findLogLevels(0) - Eigen::ArrayXf::Map(there.data(), Count(there));
  const Eigen::ArrayXf     weights = Eigen::ArrayXf::Map(coarse[0].mass.data(), Count(there));
  residual.logGrowth = MeasureRoughness(grid, differences.cast<double>(), weights, window);
  // A lesion that only one image has is no growth of the whole, and a median passes over it.
  constexpr double medianOfNormal = 0.6745;
  residual.logGrowth.LimitTo(FindMedianSize(differences, weights) / medianOfNormal);
  return residual;
}
} // namespace

std::vector<Residual>
FindResiduals(const Embedding & embedding,
              const Members &   members,
              const Rows &      chosen,
              const MapStore &  store,
              const Grouping &  subjects,
              std::size_t       components,
              const Execution & execution)
{
  const MatrixXd gram = Select(embedding.gram, members.inEmbedding, members.inEmbedding);
  const Rows     subjectOfMember = Select(subjects.ofRow, members.inCohort);
  // Holding out a tenth at once spares a large cohort a fit for each scan.
  const std::size_t     foldSize = subjectOfMember.size() / 10 + 1;
  std::vector<Residual> residuals;
  for (auto first = chosen.begin(); first != chosen.end();)
  {
    const auto last = first + std::min(static_cast<EigenIndex>(foldSize), chosen.end() - first);
    const Fold fold = HoldOutSubjects({ std::exchange(first, last), last }, subjectOfMember);
    if (fold.training.empty())
    {
      continue;
    }
    const MatrixXd coefficients = ProjectHeldOut(gram, fold, components, embedding.space);
    residuals.resize(residuals.size() + fold.heldOut.size());
    Residual * found = &residuals[residuals.size() - fold.heldOut.size()];
    store.Limit(execution).ForEachItem(fold.heldOut.size(), [&](std::size_t index, const Execution & threads) {
      TangentVector nearest{ Combine(embedding.vectors,
                                     Select(members.inEmbedding, fold.training),
                                     coefficients.col(static_cast<EigenIndex>(index)),
                                     threads) };
      found[index] = MeasureResidual(store.GetDensity(members.inCohort[fold.heldOut[index]]),
                                     embedding.space.Exponential(std::move(nearest), threads),
                                     threads);
    });
  }
  return residuals;
}

NoiseModel
PoolResiduals(const std::vector<Residual> & residuals, const Grid & grid)
{
  if (residuals.empty())
  {
    return {};
  }
  // One misplaced scan must not set the noise of all.
  const auto pool = [&](const auto & get) {
    constexpr double    keptShare = 0.9;
    std::vector<double> squares(residuals.size());
    std::transform(residuals.begin(), residuals.end(), squares.begin(), get);
    return std::sqrt(ToEigen(squares).cwiseMin(Quantile(squares, keptShare)).mean());
  };
  const auto poolProcess = [&](Roughness Residual::* part, double steepest) {
    const double deviation = pool([&](const Residual & each) { return (each.*part).square; });
    const double slope = pool([&](const Residual & each) { return (each.*part).squaredSlope; });
    const double length = slope > 0 ? deviation / std::min(slope, steepest) : 0;
    return SmoothProcess{ deviation, std::max(length, 2 * LargestSpacing(grid)) };
  };
  SmoothProcess logGrowth = poolProcess(&Residual::logGrowth, INFINITY);
  logGrowth.deviation = std::min(logGrowth.deviation, MostLogGrowth);
  return { residuals.size(),
           pool([](const Residual & each) { return each.shift; }),
           std::min(SteepestSlope, pool([](const Residual & each) { return each.strain; })),
           poolProcess(&Residual::displacement, SteepestSlope),
           logGrowth };
}
} // namespace itk::lot
