#include "study/change/ChangeMap.h"

#include "base/Error.h"
#include "study/change/Spots.h"
#include "transport/Growth.h"
#include "transport/Mapper.h"
#include "transport/smooth/Epsilon.h"

#include <numeric>

namespace itk::lot
{
namespace
{
bool
IsInBoth(const Lesion & lesion)
{
  return !lesion.uptake[0].voxels.empty() && !lesion.uptake[1].voxels.empty();
}

/** An automatic reach is the lesion's radius. It is longer if the lesion has moved, so that the map follows it. */
double
ChooseReach(const Lesion & lesion, const Grid & grid, const MapOptions & options)
{
  if (options.reach != AutoReach)
  {
    return options.reach;
  }
  if (options.solver == SolverKind::Exact)
  {
    return NoReach;
  }
  constexpr double reachPerShift = 5;
  const Spread     before = MeasureSpread(grid, lesion.uptake[0]);
  const Spread     after = MeasureSpread(grid, lesion.uptake[1]);
  const double     voxel = std::max(LargestSpacing(grid), std::sqrt(options.blur) * FindBlurSide(grid));
  return std::max(
    { before.radius, after.radius, reachPerShift * Distance(before.centroid, after.centroid), 2 * voxel });
}

/** The images share a grid. A balanced map is given an even growth, so that every map accounts for the totals. */
MapImages
MapPair(Raster before, Raster after, MapOptions & options, const Execution & execution)
{
  const Density source = ToDensity(std::move(before));
  const Density target = ToDensity(std::move(after));
  const Grid &  grid = source.grid;
  const double  ratio = target.total / source.total;
  TransportMap  map = Mapper(source, options, execution).Map(target, execution, ratio);
  options.reach = map.summary.reach;
  map.growth.resize(source.mass.size(), static_cast<float>(ratio));
  map.newMass.resize(source.mass.size());
  for (std::size_t voxel = 0; voxel < source.mass.size(); ++voxel)
  {
    map.growth[voxel] = source.mass[voxel] > 0 ? map.growth[voxel] : 1;
  }
  return { { grid, std::move(map.field) },
           { grid, std::move(map.growth) },
           ToImage({ grid, std::move(map.newMass), source.total }) };
}

/** Lesions share no voxel within a scan, so threads may map several into one set of images. */
void
MapLesion(const Lesion & lesion, MapOptions options, MapImages & whole, const Execution & execution)
{
  const auto & [before, after] = lesion.uptake;
  if (!IsInBoth(lesion))
  {
    for (const std::size_t voxel : before.voxels)
    {
      whole.growth.values[voxel] = 0;
    }
    for (std::size_t at = 0; at < after.voxels.size(); ++at)
    {
      whole.newMass.values[after.voxels[at]] = after.values[at];
    }
    return;
  }
  Patch both = before;
  both.Add(after);
  const Window window(whole.growth.grid, both.voxels, 2);
  options.reach = lesion.change.reach;
  const MapImages map = MapPair(window.Draw(before), window.Draw(after), options, execution);
  for (const std::size_t voxel : before.voxels)
  {
    const std::size_t own = window.FromWhole(voxel);
    whole.growth.values[voxel] = map.growth.values[own];
    for (std::size_t axis = 0; axis < map.field.grid.dimension; ++axis)
    {
      whole.field.values[axis * whole.growth.values.size() + voxel] =
        map.field.values[axis * map.growth.values.size() + own];
    }
  }
  for (const std::size_t voxel : after.voxels)
  {
    whole.newMass.values[voxel] = map.newMass.values[window.FromWhole(voxel)];
  }
}

MapImages
MapLesions(Change &                    change,
           const std::vector<Lesion> & lesions,
           const MapOptions &          options,
           const Execution &           execution)
{
  const Grid &      grid = change.scans[0].grid;
  const std::size_t voxels = CountVoxels(grid.size);
  const Window      everywhere(grid, { 0, voxels - 1 }, 0);
  for (std::size_t scan = 0; scan < 2; ++scan)
  {
    Patch all;
    for (const Lesion & lesion : lesions)
    {
      all.Add(lesion.uptake[scan]);
    }
    change.mapped[scan] = everywhere.Draw(all);
  }
  MapImages map{ { grid, std::vector<float>(grid.dimension * voxels) },
                 { grid, std::vector<float>(voxels, 1) },
                 { grid, std::vector<float>(voxels) } };
  execution.ForEachItem(lesions.size(), [&](std::size_t index, const Execution & own) {
    Concerning(Text("lesion ", std::llround(lesions[index].change.label)),
               [&] { MapLesion(lesions[index], options, map, own); });
  });
  return map;
}

double
MeasureRoundTrip(const std::array<Raster, 2> & mapped, const MapImages & map, const Execution & execution)
{
  const auto   sum = [](const Raster & image) { return std::reduce(image.values.begin(), image.values.end(), 0.0); };
  const double total = sum(mapped[1]);
  if (total == 0 || sum(mapped[0]) == 0)
  {
    return 0; // All is gone, or all is new, and the map says so exactly.
  }
  const Raster pushed = PushWithGrowth(mapped[0], map, 1, mapped[1].grid, execution);
  return std::transform_reduce(pushed.values.begin(),
                               pushed.values.end(),
                               mapped[1].values.begin(),
                               0.0,
                               std::plus<>(),
                               [](double first, double second) { return std::abs(first - second); }) /
         total;
}
} // namespace

void
MapChange(Change & change, std::vector<Lesion> & lesions, const MapOptions & options, const Execution & execution)
{
  std::vector<float> reaches;
  for (Lesion & lesion : lesions)
  {
    if (IsInBoth(lesion))
    {
      lesion.change.reach = ChooseReach(lesion, change.scans[0].grid, options);
      reaches.push_back(static_cast<float>(lesion.change.reach));
    }
  }
  change.reach = reaches.empty() ? NotMeasured : Median(reaches);

  MapImages map;
  if (change.mapsWholeScans)
  {
    MapOptions whole = options;
    if (options.reach == AutoReach && !reaches.empty())
    {
      whole.reach = change.reach;
    }
    change.mapped = change.scans;
    map = MapPair(change.scans[0], change.scans[1], whole, execution);
    change.reach = whole.reach;
    for (Lesion & lesion : lesions)
    {
      lesion.change.reach = whole.reach;
    }
  }
  else
  {
    map = MapLesions(change, lesions, options, execution);
  }
  change.roundTrip = MeasureRoundTrip(change.mapped, map, execution);
  for (float & growth : map.growth.values)
  {
    growth = 100 * (growth - 1);
  }
  change.growth = std::move(map.growth);
  change.displacement = std::move(map.field);
  change.newUptake = std::move(map.newMass);
}
} // namespace itk::lot
