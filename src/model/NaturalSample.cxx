#include "model/NaturalSample.h"

#include "base/VectorKernels.h"
#include "grid/Field.h"
#include "grid/Pushforward.h"
#include "grid/Unfold.h"
#include "grid/Warp.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
struct UnfoldedMap
{
  Density grown;
  Raster  field;
};

UnfoldedMap
GrowUnfolded(const TangentSpace & space, TangentVector vector, const Execution & execution)
{
  // The pushforward does not trust a map where there is this little mass either.
  constexpr double faintShare = 0.01;
  auto [grown, field] = space.Grow(std::move(vector));
  UnfoldedMap                map{ std::move(grown), { space.GetGrid(), std::move(field) } };
  const std::vector<float> & mass = map.grown.mass;
  Unfold(map.field, mass, static_cast<float>(faintShare * Dot(mass.data(), mass.data(), mass.size())), execution);
  return map;
}

/** A real scan is empty beyond the mask and the common field of view, however it is deformed. */
void
KeepInside(const Preparation & preparation, std::vector<float> & values)
{
  for (const std::vector<float> * weights : { &preparation.region, &preparation.mask })
  {
    std::transform(weights->begin(), weights->end(), values.begin(), values.begin(), [](float weight, float value) {
      return weight > 0 ? value : 0;
    });
  }
}

/** Returns the field that moves mass along the first, and then as the variation does. */
Raster
FollowWith(const Raster & first, const Variation & variation, const Execution & execution)
{
  const Raster      second = ToPushingField(variation.field, { Affine().linear, "resampling" });
  const std::size_t voxels = CountVoxels(first.grid.size);
  Raster            both = first;
  for (std::size_t start = 0; start < first.values.size(); start += voxels)
  {
    AddScaled(&both.values[start], 1, WarpValues(&second.values[start], first, execution).data(), voxels);
  }
  return both;
}

/** Finds the growth and the new mass with which the sample's field takes the template to its image. */
void
FindGrowth(const Density & templateDensity, Density grown, Sample & sample, const Execution & execution)
{
  // Interpolation blurs each correction a little, so it is repeated.
  constexpr int corrections = 3;
  const Grid &  grid = grown.grid;
  const auto    view = [](auto & values) { return Eigen::ArrayXf::Map(values.data(), Count(values)); };
  const auto    push = [&] { return Pushforward(grown, sample.field.values.data(), 1, grid, execution).mass; };
  const auto    image = view(sample.image.values);
  const auto    mass = view(templateDensity.mass);
  const float   faint = 1e-3F * image.maxCoeff();

  // What the template could give only by growing this many times is new.
  constexpr float mostGrowth = 100;
  const auto      scale = static_cast<float>(templateDensity.total / VoxelVolume(grid));
  view(grown.mass) *= image.sum();
  for (int step = 0; step < corrections; ++step)
  {
    std::vector<float> ratios = push();
    view(ratios) = (image + faint) / (view(ratios) + faint);
    ratios = WarpValues(ratios.data(), sample.field, execution);
    view(grown.mass) = (view(grown.mass) * view(ratios)).min(mostGrowth * scale * mass);
  }
  sample.newMass = { grid, push() };
  view(sample.newMass.values) = (image - view(sample.newMass.values)).max(0);
  sample.growth = { grid, std::move(grown.mass) };
  view(sample.growth.values) = (mass > 0).select(view(sample.growth.values) / (scale * mass), 1);
}
} // namespace

Sample
MakeNaturalSample(const MixtureModel & model,
                  const Code &         code,
                  TangentVector        vector,
                  SampleParts          parts,
                  const Execution &    execution)
{
  const TangentPlane & plane = model.planes[code.plane];
  const Particulars &  particulars = *code.particulars;
  const Grid &         grid = plane.space.GetGrid();
  const std::size_t    length = vector.values.size();
  for (std::size_t column = 0; column < particulars.columns.size(); ++column)
  {
    AddScaled(vector.values.data(),
              static_cast<float>(particulars.columns[column]),
              &plane.traits.effects[column * length],
              length);
  }

  auto [grown, field] = GrowUnfolded(plane.space, std::move(vector), execution);
  Random          random(particulars.noiseSeed, 0);
  const Variation variation = DrawVariation(model.noise, grid, particulars.spread, random, execution);
  Sample          sample{
    code,
    {},
    { grid, variation.Apply(Pushforward(grown, field.values.data(), 1, grid, execution).mass.data(), execution) },
    {},
    {},
    {}
  };
  KeepInside(model.preparation, sample.image.values);

  Appearance appearance = Appearance::FromVector(ToEigen(particulars.appearance));
  if (code.total > 0)
  {
    appearance.values.logValues.array() += std::log(code.total / VoxelVolume(grid) / appearance.values.Sum());
  }
  // Matching sharpens the edges, so only then does the lack of grain show. Grain in turn widens the distribution.
  MatchValues(sample.image.values, appearance.values, execution);
  if (AddGrain(sample.image, appearance.grain, random, execution))
  {
    MatchValues(sample.image.values, appearance.values, execution);
  }
  sample.code.total = VoxelVolume(grid) * std::reduce(sample.image.values.begin(), sample.image.values.end(), 0.0);

  if (parts == SampleParts::ImageAndMap)
  {
    sample.field = FollowWith(field, variation, execution);
    if (plane.space.HasGrowth())
    {
      FindGrowth(plane.space.GetTemplate(), grown, sample, execution);
    }
  }
  return sample;
}
} // namespace itk::lot
