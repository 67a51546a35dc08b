#include "study/change/Outlines.h"

#include "grid/Pushforward.h"
#include "transport/Mapper.h"

#include <utility>

namespace itk::lot
{
void
DivideCore(const std::vector<Outline *> & lesions, const Grid & grid, const Execution & execution)
{
  const Patch merged = std::exchange(lesions[0]->cores[1], {});
  Patch       apart;
  for (Outline * lesion : lesions)
  {
    lesion->isMerged = true;
    apart.Add(lesion->cores[0]);
  }
  Patch both = apart;
  both.Add(merged);
  const Window  window(grid, both.voxels, 2);
  const Density source = ToDensity(window.Draw(apart));
  MapOptions    options = MakeGrowingMapOptions();
  // The reach is short, so that one lesion's growth is not taken from its neighbour.
  options.reach = 2 * LargestSpacing(grid);
  const TransportMap map = Mapper(source, options, execution).Map(ToDensity(window.Draw(merged)), execution);

  std::vector<std::vector<float>> shares;
  std::vector<Triple>             centroids;
  for (const Outline * lesion : lesions)
  {
    Density grown{ source.grid, std::vector<float>(source.mass.size()) };
    for (const std::size_t whole : lesion->cores[0].voxels)
    {
      const std::size_t voxel = window.FromWhole(whole);
      grown.mass[voxel] = source.mass[voxel] * map.growth[voxel];
    }
    shares.push_back(Pushforward(grown, map.field.data(), 1, source.grid, execution).mass);
    centroids.push_back(MeasureSpread(grid, lesion->cores[0]).centroid);
  }
  const Affine toWorld = IndexToWorld(grid);
  for (std::size_t at = 0; at < merged.voxels.size(); ++at)
  {
    // Where no mass arrives, the nearest lesion has the best claim.
    const std::size_t voxel = merged.voxels[at];
    const auto        claim = [&](std::size_t lesion) {
      return std::pair(shares[lesion][window.FromWhole(voxel)],
                       -Distance(centroids[lesion], toWorld(ToPoint(ToIndex(grid.size, voxel)))));
    };
    std::size_t best = 0;
    for (std::size_t lesion = 1; lesion < lesions.size(); ++lesion)
    {
      best = claim(lesion) > claim(best) ? lesion : best;
    }
    lesions[best]->cores[1].Add(voxel, merged.values[at]);
  }
}
} // namespace itk::lot
