#include "Support.h"

#include "statistics/Random.h"
#include "transport/Mapper.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace itk::lot::test
{
namespace
{
TransportMap
MapExactly(const Density & from, const Density & to)
{
  MapOptions options;
  options.solver = SolverKind::Exact;
  return Mapper(from, options, {}).Map(to, {});
}

std::vector<Triple>
ListPoints(const Grid & grid)
{
  std::vector<Triple> points;
  ForEachVoxel(grid.size,
               [&](std::size_t, const Shape & index) { points.push_back(IndexToWorld(grid)(ToPoint(index))); });
  return points;
}

double
SquaredDistance(const Triple & a, const Triple & b)
{
  return std::pow(std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]), 2);
}

/** An independent dense solver: successive shortest paths, by Bellman and Ford, over all pairs. */
class DenseProblem
{
public:
  DenseProblem(const Density & from, const Density & to)
    : m_From(ListPoints(from.grid))
    , m_To(ListPoints(to.grid))
    , m_Supply(Normalise(from.mass))
    , m_Demand(Normalise(to.mass))
    , m_Flow(m_From.size(), std::vector<double>(m_To.size()))
  {}

  double
  Solve()
  {
    while (std::accumulate(m_Demand.begin(), m_Demand.end(), 0.0) > 1e-13)
    {
      FindPaths();
      Augment();
    }
    return m_Cost;
  }

private:
  static std::vector<double>
  Normalise(const std::vector<float> & mass)
  {
    std::vector<double> shares(mass.begin(), mass.end());
    const double        total = std::accumulate(shares.begin(), shares.end(), 0.0);
    std::ranges::transform(shares, shares.begin(), [total](double share) { return share / total; });
    return shares;
  }

  void
  FindPaths()
  {
    std::vector<double> atSource(m_From.size());
    std::ranges::transform(m_Supply, atSource.begin(), [](double left) { return left > 0 ? 0 : INFINITY; });
    m_AtTarget.assign(m_To.size(), INFINITY);
    m_BeforeSource.assign(m_From.size(), m_To.size());
    m_BeforeTarget.assign(m_To.size(), 0);
    for (bool changed = true; std::exchange(changed, false);)
    {
      ForEachVoxel({ m_To.size(), m_From.size(), 1 }, [&](std::size_t, const Shape & pair) {
        const std::size_t i = pair[1];
        const std::size_t j = pair[0];
        const double      cost = SquaredDistance(m_From[i], m_To[j]);
        if (atSource[i] + cost < m_AtTarget[j] - 1e-10)
        {
          std::tie(m_AtTarget[j], m_BeforeTarget[j], changed) = std::tuple(atSource[i] + cost, i, true);
        }
        if (m_Flow[i][j] > 0 && m_AtTarget[j] - cost < atSource[i] - 1e-10)
        {
          std::tie(atSource[i], m_BeforeSource[i], changed) = std::tuple(m_AtTarget[j] - cost, j, true);
        }
      });
    }
  }

  void
  Augment()
  {
    const std::size_t     end = std::ranges::max_element(m_Demand) - m_Demand.begin();
    std::vector<double *> falling{ &m_Demand[end] };
    std::vector<double *> rising;
    for (std::size_t j = end; j < m_To.size();)
    {
      const std::size_t i = m_BeforeTarget[j];
      rising.push_back(&m_Flow[i][j]);
      j = m_BeforeSource[i];
      falling.push_back(j < m_To.size() ? &m_Flow[i][j] : &m_Supply[i]);
    }
    const double amount = **std::ranges::min_element(falling, [](double * a, double * b) { return *a < *b; });
    std::ranges::for_each(falling, [amount](double * value) { *value -= amount; });
    std::ranges::for_each(rising, [amount](double * value) { *value += amount; });
    m_Cost += amount * m_AtTarget[end];
  }

  std::vector<Triple>              m_From;
  std::vector<Triple>              m_To;
  std::vector<double>              m_Supply;
  std::vector<double>              m_Demand;
  std::vector<std::vector<double>> m_Flow;
  std::vector<double>              m_AtTarget;
  std::vector<std::size_t>         m_BeforeSource;
  std::vector<std::size_t>         m_BeforeTarget;
  double                           m_Cost{};
};

/** Small images on shifted boxes of one oblique lattice, with zeros, and every third with masses far apart. */
std::array<Density, 2>
DrawPair(unsigned int trial)
{
  Random                 random(3, trial);
  const unsigned int     dimension = 2 + trial % 2;
  const Triple           spacing{ 0.3 + random.Uniform(), 0.3 + 3 * random.Uniform(), dimension == 3 ? 1.7 : 1 };
  std::array<Density, 2> pair;
  for (Density & density : pair)
  {
    const Shape size = dimension == 2 ? Shape{ 1 + random.Below(9), 1 + random.Below(9), 1 }
                                      : Shape{ 1 + random.Below(4), 1 + random.Below(4), 2 + random.Below(4) };
    Raster      image =
      Noise(MakeGrid(size, spacing, Rotation(trial, dimension)), random.Below(1000), 0.7 * random.Uniform());
    image.grid.origin[0] += 3 * random.Normal();
    for (float & value : image.values)
    {
      value *= trial % 3 == 0 ? static_cast<float>(std::pow(10, -24 * random.Uniform())) : 1;
    }
    density = ToDensity(image);
  }
  return pair;
}

TEST(ExactSolver, MatchesADenseSolve)
{
  for (unsigned int trial = 0; trial < 60; ++trial)
  {
    const auto [from, to] = DrawPair(trial);
    const MapSummary summary = MapExactly(from, to).summary;
    EXPECT_NEAR(summary.squaredDistance, DenseProblem(from, to).Solve(), 1e-8) << "trial " << trial;
    EXPECT_LT(summary.dualityGap, 1e-8) << "trial " << trial;
  }
}

TEST(ExactSolver, GivesAPlanAndPotentialsThatProveIt)
{
  for (unsigned int trial = 0; trial < 20; ++trial)
  {
    auto [from, to] = DrawPair(trial);
    const TransportMap    map = MapExactly(from, to);
    const TransportPlan & plan = *map.plan;
    const auto            starts = ListPoints(plan.templateGrid);
    const auto            ends = ListPoints(plan.targetGrid);
    const auto            slack = [&](std::size_t i, std::size_t j) {
      return SquaredDistance(starts[i], ends[j]) - plan.templatePotential[i] - plan.targetPotential[j];
    };
    ForEachVoxel({ starts.size(), ends.size(), 1 },
                 [&](std::size_t, const Shape & pair) { ASSERT_FALSE(slack(pair[0], pair[1]) < -1e-9); });

    std::vector<double> moved(starts.size());
    const Density       before = from;
    for (const TransportPlan::Entry & entry : plan.entries)
    {
      EXPECT_NEAR(slack(entry.from, entry.to), 0, 1e-7);
      from.mass[entry.from] -= static_cast<float>(entry.mass);
      to.mass[entry.to] -= static_cast<float>(entry.mass);
      moved[entry.from] += entry.mass * (ends[entry.to][0] - starts[entry.from][0]);
    }
    for (std::size_t voxel = 0; voxel < starts.size(); ++voxel)
    {
      EXPECT_NEAR(from.mass[voxel], 0, 1e-6);
      EXPECT_NEAR(before.mass[voxel] * map.field[voxel], moved[voxel], 1e-5);
    }
    EXPECT_TRUE(std::ranges::all_of(to.mass, [](float left) { return std::abs(left) < 1e-6; }));
  }
}

TEST(ExactSolver, MovesALargerImageByWholeVoxels)
{
  const Grid         grid = MakeGrid({ 70, 60, 1 }, { 1, 2, 1 });
  const Density      from = ToDensity(Blob(grid, { -5, 4, 0 }, 4));
  const TransportMap map = MapExactly(from, ToDensity(Blob(grid, { 2, -2, 0 }, 4)));
  EXPECT_NEAR(map.summary.squaredDistance, 49 + 36, 1e-5);
  EXPECT_LT(MapError(from, map.field, { Affine().linear, { 7, -6, 0 } }), 1e-3);
}

TEST(ExactSolver, RefusesALargePairAndPointsToTheSmoothSolver)
{
  const Density large = ToDensity(Noise(MakeGrid({ 90, 90, 90 }), 1));
  EXPECT_TRUE(FailsWith([&] { MapExactly(large, large); }, "use the smooth solver"));
  EXPECT_TRUE(FailsWith([&] { MapExactly(ToDensity(Noise(MakeGrid({ 4, 4, 4 }), 1)), large); }, "at most 600000"));
}
} // namespace
} // namespace itk::lot::test
