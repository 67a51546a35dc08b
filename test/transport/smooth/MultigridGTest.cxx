#include "Support.h"

#include "transport/smooth/Multigrid.h"

#include <algorithm>
#include <numeric>

namespace itk::lot::test
{
namespace
{
TEST(Coarsening, GathersByTheTransposeAndKeepsTotals)
{
  const Shape              fine{ 75, 20, 7 };
  const Shape              coarse{ 31, 10, 1 };
  const std::vector<float> onFine = Noise(MakeGrid(fine), 1).values;
  const std::vector<float> onCoarse = Noise(MakeGrid(coarse), 2).values;
  Coarsening               coarsening;
  const float *            gathered = coarsening.Gather(onFine.data(), fine, coarse, {});
  EXPECT_NEAR(std::accumulate(gathered, gathered + onCoarse.size(), 0.0),
              std::accumulate(onFine.begin(), onFine.end(), 0.0),
              0.01);
  const double  product = std::inner_product(onCoarse.begin(), onCoarse.end(), gathered, 0.0);
  const float * interpolated = coarsening.Interpolate(onCoarse.data(), coarse, fine, {});
  EXPECT_NEAR(std::inner_product(onFine.begin(), onFine.end(), interpolated, 0.0), product, 0.01);
}

/** -div(k grad values). */
std::vector<float>
FindOutflow(const Shape & shape, const std::vector<float> & k, const std::vector<float> & values)
{
  std::vector<float> outflow(values.size());
  ForEachVoxel(shape, [&](std::size_t cell, const Shape & index) {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      if (const std::size_t next = cell + Strides(shape)[axis]; index[axis] + 1 < shape[axis])
      {
        const float flow = (k[cell] + k[next]) / 2 * (values[cell] - values[next]);
        outflow[cell] += flow;
        outflow[next] -= flow;
      }
    }
  });
  return outflow;
}

TEST(Multigrid, RepeatedCyclesConvergeToAKnownSolution)
{
  for (const Shape & shape : { Shape{ 64, 45, 1 }, Shape{ 23, 30, 17 }, Shape{ 1, 90, 1 } })
  {
    const Grid               grid = MakeGrid(shape);
    const std::vector<float> k = Paint(grid, [](const Triple & at) { return std::exp(at[1] / 15); }).values;
    std::vector<float>       error =
      Paint(grid, [](const Triple & at) { return std::sin(at[0] / 7 + at[1] / 11 - at[2] / 5); }).values;
    Multigrid multigrid;
    multigrid.SetUp(shape, { k, k, k }, {}, {});
    for (int cycle = 0; cycle < 10; ++cycle)
    {
      const std::vector<float> outflow = FindOutflow(shape, k, error);
      std::transform(error.begin(), error.end(), multigrid.Solve(outflow.data(), {}), error.begin(), std::minus<>());
    }
    const auto [lowest, highest] = std::ranges::minmax_element(error);
    EXPECT_LT(*highest - *lowest, 2e-3) << DescribeSize(grid);
  }
}
} // namespace
} // namespace itk::lot::test
