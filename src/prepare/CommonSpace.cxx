#include "prepare/CommonSpace.h"

#include "base/Error.h"
#include "prepare/Alignment.h"
#include "prepare/Survey.h"

#include <algorithm>
#include <numeric>

namespace itk::lot
{
namespace
{
const char * const Advice = "; normalise them to one space, or use --space, or --align centre, rigid or affine. To "
                            "take them as they lie, use --coverage all";

/** A box in the continuous indices of a lattice. */
struct Bounds
{
  Eigen::Array3d low;
  Eigen::Array3d high;

  Bounds(const Grid & grid, const Grid & lattice)
  {
    const Affine map = IndexToIndex(grid, lattice);
    const Triple sides = ToPoint(grid.size);
    const Triple centre = map({ (sides[0] - 1) / 2, (sides[1] - 1) / 2, (sides[2] - 1) / 2 });
    for (EigenIndex axis = 0; axis < 3; ++axis)
    {
      const double reach = Eigen::Vector3d(map.linear[axis].data()).cwiseAbs().dot(Eigen::Vector3d(sides.data())) / 2;
      low(axis) = centre[axis] - reach;
      high(axis) = centre[axis] + reach;
    }
  }

  /** As a share of the smaller one. */
  double
  Overlap(const Bounds & other) const
  {
    return (high.min(other.high) - low.max(other.low)).max(0.0).prod() /
           std::min((high - low).prod(), (other.high - other.low).prod());
  }
};

/** The voxels of the lattice that the grids touch. */
Grid
Unite(const std::vector<Grid> & grids, Grid lattice)
{
  Bounds all(grids[0], lattice);
  for (const Grid & grid : grids)
  {
    const Bounds bounds(grid, lattice);
    all.low = all.low.min(bounds.low);
    all.high = all.high.max(bounds.high);
  }
  const Eigen::Array3d first = (all.low + 0.51).floor();
  const Eigen::Array3d count = ((all.high + 0.49).floor() - first + 1).max(1.0).min(1e9);
  lattice.origin = IndexToWorld(lattice)({ first(0), first(1), first(2) });
  lattice.size = { static_cast<std::size_t>(count(0)),
                   static_cast<std::size_t>(count(1)),
                   static_cast<std::size_t>(count(2)) };
  Concerning("the grid that would cover all scans", [&] { CheckGrid(lattice); });
  return lattice;
}

Grid
Crop(Grid grid, const Support & support)
{
  grid.origin = IndexToWorld(grid)(ToPoint(support.start));
  grid.size = support.size;
  return grid;
}

bool
AreAllSame(const std::vector<Grid> & grids)
{
  return std::ranges::all_of(grids, [&](const Grid & grid) { return IsSameGrid(grid, grids[0]); });
}

void
RequireOverlap(const Cohort & cohort, const std::vector<Grid> & grids, const Grid & lattice)
{
  std::vector<std::string> apart;
  for (std::size_t row = 0; row < grids.size(); ++row)
  {
    if (Bounds(grids[row], lattice).Overlap(Bounds(lattice, lattice)) < 0.25)
    {
      apart.push_back(cohort[row].Where());
    }
  }
  if (!apart.empty())
  {
    Fail("the scans do not lie in one space, since these hardly overlap the rest: ", ListNames(apart), Advice);
  }
}

/** Those that cost the most coverage, with their cost. */
std::string
NameCostliest(const Cohort & cohort, const Survey & survey)
{
  if (std::equal(survey.missing.begin() + 1, survey.missing.end(), survey.missing.begin()))
  {
    return "all lack the same voxels, in whole or in part";
  }
  std::vector<std::pair<double, std::size_t>> costs;
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    costs.emplace_back(
      -std::inner_product(survey.missing[row].begin(), survey.missing[row].end(), survey.mean.data(), 0.0), row);
  }
  std::ranges::sort(costs);
  std::vector<std::string> names;
  for (std::size_t index = 0;
       index < std::min<std::size_t>(5, costs.size()) && costs[index].first < costs[0].first / 10;
       ++index)
  {
    names.push_back(Text(cohort[costs[index].second].Where(), " lacks ", Percent(-costs[index].first)));
  }
  return ListNames(names);
}
} // namespace

void
FitCommonSpace(const Cohort &              cohort,
               const std::vector<Grid> &   grids,
               const std::vector<Affine> & motions,
               Preparation &               preparation,
               Notes &                     notes,
               const Execution &           execution)
{
  std::vector<Grid> moved(grids.size());
  std::transform(grids.begin(), grids.end(), motions.begin(), moved.begin(), Move);
  const bool isCommon = preparation.options.coverage == Coverage::Common;
  if (isCommon)
  {
    RequireOverlap(cohort, moved, preparation.grid);
  }
  // Registered scans take the target's grid, since turning them only pushes their empty corners out of it.
  const bool keepsGrid =
    preparation.target.isStandard || AreAllSame(moved) || (isCommon && preparation.options.align != Alignment::None);
  preparation.grid = keepsGrid ? preparation.grid : Unite(moved, preparation.grid);
  if (!isCommon)
  {
    return;
  }

  preparation.findsPadding = true;
  const Survey survey = SurveyScans(cohort, motions, preparation, execution);
  preparation.findsPadding = survey.fillsOneRegion;
  Density region{ preparation.grid, std::vector<float>(survey.mean.size(), 1) };
  for (const std::vector<bool> & missing : survey.missing)
  {
    std::transform(
      missing.begin(), missing.end(), region.mass.begin(), region.mass.begin(), [](bool isMissing, float weight) {
        return isMissing ? 0 : weight;
      });
  }
  const double kept = std::inner_product(region.mass.begin(), region.mass.end(), survey.mean.data(), 0.0);
  if (kept < 0.5)
  {
    Fail("the scans do not lie in one space, since only ",
         Percent(kept),
         " of their mass is where all have data: ",
         NameCostliest(cohort, survey),
         ". Leave those out",
         Advice);
  }
  if (kept < 0.999)
  {
    notes.push_back(Text("The scans are analysed where all have data, which holds ",
                         Percent(kept),
                         " of their mass: ",
                         NameCostliest(cohort, survey),
                         '.'));
  }
  const Support support = keepsGrid ? Support{ {}, region.grid.size } : FindSupport(region);
  preparation.grid = Crop(region.grid, support);
  preparation.region.resize(CountVoxels(support.size));
  CopySupport(region, support, preparation.region.data());
  if (*std::ranges::min_element(preparation.region) > 0)
  {
    preparation.region = {};
  }
}

void
FitAlignedGrid(const Cohort &              cohort,
               const std::vector<Grid> &   grids,
               const std::vector<Affine> & motions,
               Preparation &               preparation,
               const Execution &           execution)
{
  std::vector<Grid>   supports(cohort.size());
  std::vector<double> inside(cohort.size());
  const bool          sharesGrid = AreAllSame(grids);
  ForEachScan(cohort, preparation, execution, [&](std::size_t row, const LoadedScan & scan, const Execution & threads) {
    supports[row] = Move(Crop(scan.density.grid, FindSupport(scan.density)), motions[row]);
    if (sharesGrid)
    {
      const std::vector<float> mass = RegridInside(scan.density, preparation.grid, motions[row], threads).mass;
      inside[row] = std::accumulate(mass.begin(), mass.end(), 0.0);
    }
  });
  if (ToEigen(inside).minCoeff() < 0.97)
  {
    // A margin takes what smoothing spreads, and new scans that are a little larger.
    const double margin = std::max(preparation.options.smooth, preparation.resolution);
    Grid &       grid = preparation.grid = Unite(supports, preparation.grid);
    Triple       first{};
    for (std::size_t axis = 0; axis < grid.dimension; ++axis)
    {
      const auto extra = static_cast<std::size_t>(margin / grid.spacing[axis]) + 1;
      grid.size[axis] += 2 * extra;
      first[axis] = -static_cast<double>(extra);
    }
    grid.origin = IndexToWorld(grid)(first);
    CheckGrid(grid);
  }
}
} // namespace itk::lot
