#include "Support.h"

#include "base/VectorKernels.h"
#include "grid/Pushforward.h"
#include "statistics/Random.h"
#include "transport/Mapper.h"
#include "transport/smooth/GaussianSum.h"
#include "transport/smooth/WideKernels.h"

#include <hwy/targets.h>

#include <algorithm>

namespace itk::lot::test
{
namespace
{
/** Runs each test with each instruction set that was compiled and that this processor has. */
class Kernels : public testing::TestWithParam<std::int64_t>
{
protected:
  void
  SetUp() override
  {
    hwy::SetSupportedTargetsForTest(GetParam());
  }

  void
  TearDown() override
  {
    hwy::SetSupportedTargetsForTest(0);
  }
};

double
LogSumDirectly(const std::vector<double> & logarithms, const Shape & from, const Triple & at, const Triple & decay)
{
  std::vector<double> terms;
  ForEachVoxel(from, [&](std::size_t voxel, const Shape & index) {
    terms.push_back(logarithms[voxel]);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      terms.back() -= decay[axis] * std::pow(ToPoint(index)[axis] - at[axis], 2) / std::log(2.0);
    }
  });
  const double largest = *std::ranges::max_element(terms);
  double       sum = 0;
  for (const double term : terms)
  {
    sum += std::exp2(term - largest);
  }
  return largest + std::log2(sum);
}

TEST_P(Kernels, GaussianSumMatchesTheDirectSum)
{
  for (unsigned int trial = 0; trial < 40; ++trial)
  {
    Random     random(1, trial);
    const auto drawShape = [&] {
      return trial % 2 == 0 ? Shape{ 1 + random.Below(70), 1 + random.Below(20), 1 }
                            : Shape{ 1 + random.Below(9), 1 + random.Below(9), 1 + random.Below(30) };
    };
    const Shape  from = drawShape();
    const Shape  to = drawShape();
    const Triple decay{ 1, 0.02 + 0.98 * random.Uniform(), 1 };
    // Steep slopes, curvature that widens or tears the sums, roughness and zeros.
    const double        slope = 60 * random.Normal();
    const double        curvature = 3 * random.Uniform() - 1;
    const double        roughness = trial % 3 == 0 ? 300 : 1;
    std::vector<double> logarithms;
    WideBuffer          input;
    input.Resize(CountVoxels(from));
    ForEachVoxel(from, [&](std::size_t voxel, const Shape & index) {
      const double along = ToPoint(index)[trial % 2 * 2];
      const bool   isZero = voxel > 0 && random.Uniform() < 0.2 * (trial % 5);
      *input.Data(voxel).mantissa = static_cast<float>(1 + random.Uniform());
      *input.Data(voxel).exponent =
        isZero ? ZeroExponent : static_cast<int>(along * (slope + curvature * along) + roughness * random.Normal());
      logarithms.push_back(*input.Data(voxel).exponent + std::log2(double{ *input.Data(voxel).mantissa }));
    });

    WideBuffer      output;
    const auto      drawOffset = [&] { return trial % 4 < 2 ? 0 : static_cast<int>(random.Below(21)) - 10; };
    const BoxOffset offset{ drawOffset(), drawOffset(), drawOffset() };
    GaussianSum(decay, 80).Apply(input, from, output, to, Execution(), offset);
    double worst = 0;
    ForEachVoxel(to, [&](std::size_t voxel, const Shape & index) {
      const double logarithm = *output.Data(voxel).exponent + std::log2(double{ *output.Data(voxel).mantissa });
      const Triple at{ ToPoint(index)[0] + offset[0], ToPoint(index)[1] + offset[1], ToPoint(index)[2] + offset[2] };
      worst = std::max(worst, std::abs(logarithm - LogSumDirectly(logarithms, from, at, decay)));
    });
    EXPECT_LT(worst, 3e-5) << "trial " << trial;
  }
}

TEST_P(Kernels, RelaxedMarginalsMatchTheirFormulas)
{
  constexpr std::size_t count = 37;
  Buffer<float>         mass;
  Buffer<float>         wanted;
  WideBuffer            input;
  WideBuffer            output;
  for (const Slack slack : { Slack{ 1e-6F, 3 }, Slack{ 0.02F, 8 }, Slack{ 1, 0 } })
  {
    Random random(4, 0);
    mass.Resize(count);
    wanted.Resize(count);
    input.Resize(count);
    output.Resize(count);
    const auto logOf = [](WideSpan at) { return *at.exponent + std::log2(double{ *at.mantissa }); };
    for (std::size_t at = 0; at < count; ++at)
    {
      *mass.Data(at) = static_cast<float>(0.01 + random.Uniform());
      *input.Data(at).mantissa = static_cast<float>(1 + random.Uniform());
      *input.Data(at).exponent = static_cast<int>(8 * random.Normal());
    }
    const double sourceTerm = WideDivide(mass.Data(), input.Data(), slack, output.Data(), count);
    const double targetTerm = WideRelax(mass.Data(), input.Data(), slack, wanted.Data(), count);
    const double share = slack.value / (1.0 + slack.value);
    double       sourceSum = 0;
    double       targetSum = 0;
    for (std::size_t at = 0; at < count; ++at)
    {
      const double logMass = std::log2(*mass.Data(at));
      const double power = share * (logOf(input.Data(at)) + slack.restLevel);
      const double relaxation = -slack.value * (logOf(input.Data(at)) - logMass - slack.restLevel);
      EXPECT_NEAR(logOf(output.Data(at)), logMass - logOf(input.Data(at)) + power, 1e-5);
      EXPECT_NEAR(std::log2(*wanted.Data(at)), logMass + relaxation, 1e-5);
      sourceSum += *mass.Data(at) * (std::exp2(power) - 1) / (share * std::log(2.0));
      targetSum += *mass.Data(at) * (std::exp2(relaxation) - 1) / (slack.value * std::log(2.0));
    }
    EXPECT_NEAR(sourceTerm / sourceSum, 1, 1e-5);
    EXPECT_NEAR(targetTerm / targetSum, 1, 1e-5);
  }
}

TEST_P(Kernels, MatrixProductMatchesTheDirectSum)
{
  for (unsigned int trial = 0; trial < 60; ++trial)
  {
    Random             random(2, trial);
    const std::size_t  rows = 1 + random.Below(15);
    const std::size_t  depth = 1 + random.Below(9);
    const std::size_t  columns = 1 + random.Below(trial % 2 == 0 ? 80 : 10);
    const auto         left = Noise(MakeGrid({ depth, rows, 1 }), trial).values;
    const auto         right = Noise(MakeGrid({ columns, depth, 1 }), trial + 100).values;
    std::vector<float> product(rows * columns);
    MultiplyMatrices(
      { left.data(), depth }, { right.data(), columns }, { product.data(), columns }, rows, depth, columns);
    ForEachVoxel({ columns, rows, 1 }, [&](std::size_t at, const Shape & index) {
      double expected = 0;
      for (std::size_t k = 0; k < depth; ++k)
      {
        expected += left[index[1] * depth + k] * right[k * columns + index[0]];
      }
      ASSERT_NEAR(product[at], expected, 1e-5);
    });
  }
}

TEST_P(Kernels, SolveAndPushATranslation)
{
  const Grid    grid = MakeGrid({ 37, 30, 27 });
  const Density from = ToDensity(Blob(grid, { -2, 0, 1 }, 3));
  const Density to = ToDensity(Blob(grid, { 2, 1, -1 }, 3));
  const auto    field = Mapper(from, {}, {}).Map(to, {}).field;
  EXPECT_LT(MapError(from, field, { Affine().linear, { 4, 1, -2 } }), 0.03);
  EXPECT_LT(MassDifference(Pushforward(from, field.data(), 1, grid, {}), to), 0.01);
}

TEST_P(Kernels, RegridUnderAShear)
{
  // The cells of the slighter shear are cut in two along each axis, and those of the other in four.
  for (const double shear : { 0.2, 0.7 })
  {
    for (const Shape & size : { Shape{ 45, 40, 1 }, Shape{ 45, 40, 36 } })
    {
      const Grid   grid = MakeGrid(size);
      const Affine round{ { { { 4, 0, 0 }, { 0, 4, 0 }, { 0, 0, 4 } } }, {} };
      const Affine motion{ { { { 1, shear, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } }, { 0.3, -0.4, 0 } };
      EXPECT_LT(MassDifference(Regrid(ToDensity(Gaussian(grid, round)), grid, {}, motion),
                               ToDensity(Gaussian(grid, Compose(motion, round)))),
                0.02)
        << "shear " << shear << " in " << grid.dimension << "D";
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Highway,
                         Kernels,
                         testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto & target) { return hwy::TargetName(target.param); });
} // namespace
} // namespace itk::lot::test
