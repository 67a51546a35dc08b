#include "Support.h"

#include "embed/RowStore.h"

namespace itk::lot::test
{
namespace
{
TEST(RowStore, GivesTheGramMatrixAndCombinations)
{
  constexpr std::size_t    rows = 53;
  constexpr std::size_t    voxels = 4500;
  const std::vector<float> weights = Noise(MakeGrid({ voxels, 1, 1 }), 99, 0.2).values;
  RowStore                 store(rows, 2 * voxels);
  MatrixXd                 data(rows, 2 * voxels);
  for (unsigned int row = 0; row < rows; ++row)
  {
    const std::vector<float> values = Noise(MakeGrid({ voxels, 2, 1 }), row).values;
    data.row(row) = Eigen::VectorXf::Map(values.data(), Count(values)).cast<double>();
    store.Write(row, values);
  }

  const VectorXd repeated = Eigen::VectorXf::Map(weights.data(), voxels).cast<double>().replicate(2, 1);
  const MatrixXd gram = ComputeGram(store, weights, {});
  EXPECT_TRUE(gram.isApprox(data * repeated.asDiagonal() * data.transpose(), 1e-6));
  EXPECT_TRUE(gram == ComputeGram(store, weights, Execution(3)));

  const std::vector<float> mean = Average(store, { 4, 9 }, {});
  EXPECT_TRUE(
    Eigen::RowVectorXf::Map(mean.data(), Count(mean)).cast<double>().isApprox((data.row(4) + data.row(9)) / 2, 1e-6));
}
} // namespace
} // namespace itk::lot::test
