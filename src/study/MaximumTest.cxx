#include "study/MaximumTest.h"

#include "base/VectorKernels.h"

#include <mutex>

namespace itk::lot
{
namespace
{

/** For residuals of unit length: each permutation's largest ratio of explained to unexplained squares, and the
 * unpermuted ratios. */
std::pair<Eigen::ArrayXf, Eigen::ArrayXf>
FindRatios(const LinearModel & model, const FloatRows & weights, const FloatRows & residuals)
{
  constexpr EigenIndex batch = 48;
  const EigenIndex     each = model.GetWeightsPerPermutation();
  const auto           columns = static_cast<std::size_t>(residuals.cols());
  Eigen::ArrayXf       largest(model.GetNumberOfPermutations());
  Eigen::ArrayXf       observed;
  Eigen::ArrayXf       unexplained;
  FloatRows            products(batch * each, residuals.cols());
  for (EigenIndex first = 0; first < largest.size(); first += batch)
  {
    const EigenIndex count = std::min(batch, largest.size() - first);
    MultiplyMatrices({ weights.row(first * each).data(), static_cast<std::size_t>(weights.cols()) },
                     { residuals.data(), columns },
                     { products.data(), columns },
                     count * each,
                     weights.cols(),
                     columns);
    for (EigenIndex permutation = 0; permutation < count; ++permutation)
    {
      unexplained.setOnes(residuals.cols());
      for (EigenIndex row = 0; row < each; ++row)
      {
        unexplained -= products.row(permutation * each + row).array().square().transpose();
      }
      const auto ratios = products.row(permutation * each).array().square().transpose() / unexplained.max(1e-6F);
      largest(first + permutation) = ratios.maxCoeff();
      if (first + permutation == 0)
      {
        observed = ratios;
      }
    }
  }
  return { largest, observed };
}
} // namespace

ColumnTests
TestColumns(const LinearModel &                                       model,
            std::size_t                                               columns,
            const std::function<MatrixXd(std::size_t, std::size_t)> & read,
            const std::function<bool(std::size_t)> &                  isTested,
            const Execution &                                         execution)
{
  constexpr std::size_t blockLength = 1040;
  const FloatRows       weights = model.GetWeights().cast<float>();
  ColumnTests           tests{ std::vector<float>(columns), std::vector<float>(columns), std::vector<float>(columns) };
  std::vector<float>    ratios(columns);
  Eigen::ArrayXf        largest = Eigen::ArrayXf::Zero(model.GetNumberOfPermutations());
  std::mutex            mutex;
  execution.ForEachItem((columns + blockLength - 1) / blockLength, [&](std::size_t block, const Execution &) {
    const std::size_t       first = block * blockLength;
    const MatrixXd          data = read(first, std::min(blockLength, columns - first));
    const MatrixXd          residuals = model.Residuals(data);
    const VectorXd          products = (model.GetWeights().row(0) * residuals).transpose();
    std::vector<EigenIndex> tested;
    for (EigenIndex column = 0; column < data.cols(); ++column)
    {
      tests.effect[first + column] = static_cast<float>(model.ToEffect(products(column)));
      // What varies by no more than rounding has nothing to test.
      if (isTested(first + column) && residuals.col(column).norm() > 1e-6 * data.col(column).norm())
      {
        tested.push_back(column);
      }
    }
    if (tested.empty())
    {
      return;
    }
    FloatRows unit(residuals.rows(), Count(tested));
    for (EigenIndex place = 0; place < unit.cols(); ++place)
    {
      unit.col(place) = residuals.col(tested[place]).normalized().cast<float>();
    }
    const auto [blockLargest, observed] = FindRatios(model, weights, unit);
    for (EigenIndex place = 0; place < unit.cols(); ++place)
    {
      ratios[first + tested[place]] = observed(place);
    }
    const std::lock_guard lock(mutex);
    largest = largest.max(blockLargest);
  });

  std::vector<double> sorted = ToStd(largest.cast<double>());
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t column = 0; column < columns; ++column)
  {
    tests.t[column] =
      std::copysign(static_cast<float>(std::sqrt(ratios[column] * model.GetDegreesOfFreedom())), tests.effect[column]);
    tests.p[column] = static_cast<float>(ShareReaching(sorted, ratios[column]));
  }
  return tests;
}
} // namespace itk::lot
