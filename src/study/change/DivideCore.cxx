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
  for (const Outline * lesion : lesions)
  {
    apart.Add(lesion->cores[0]);
  }
  Patch both = apart;
  both.Add(merged);
  const Window  window(grid, both.voxels, 2);
  const Density target = ToDensity(window.Draw(merged));
  Density       source = ToDensity(window.Draw(apart));
  MapOptions    options;
  options.reach = 2 * LargestSpacing(grid);

  // A lesion that has grown would draw on its neighbours, so each is scaled by its growth and mapped again.
  constexpr unsigned int          rounds = 6;
  std::vector<std::vector<float>> shares(lesions.size());
  for (unsigned int round = 0; round < rounds; ++round)
  {
    const TransportMap map = Mapper(source, options, execution).Map(target, execution);
    for (std::size_t lesion = 0; lesion < lesions.size(); ++lesion)
    {
      Density grown{ source.grid, std::vector<float>(source.mass.size()) };
      float   before = std::numeric_limits<float>::min();
      float   after = before;
      for (const std::size_t whole : lesions[lesion]->cores[0].voxels)
      {
        const std::size_t voxel = window.FromWhole(whole);
        grown.mass[voxel] = source.mass[voxel] * map.growth[voxel];
        before += source.mass[voxel];
        after += grown.mass[voxel];
      }
      for (const std::size_t whole : lesions[lesion]->cores[0].voxels)
      {
        source.mass[window.FromWhole(whole)] *= after / before;
      }
      shares[lesion] = Pushforward(grown, map.field.data(), 1, source.grid, execution).mass;
    }
    source = ToDensity({ source.grid, source.mass });
  }

  std::vector<Triple> centroids(lesions.size());
  std::transform(lesions.begin(), lesions.end(), centroids.begin(), [&](const Outline * lesion) {
    return MeasureSpread(grid, lesion->cores[0]).centroid;
  });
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
