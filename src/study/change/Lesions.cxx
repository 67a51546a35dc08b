#include "study/change/Lesions.h"

#include "base/Error.h"
#include "base/Wording.h"
#include "grid/Blur.h"
#include "study/Regions.h"
#include "study/change/Background.h"
#include "study/change/Outlines.h"
#include "transport/smooth/Epsilon.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** Lesions are sought after smoothing to this full width at half maximum, in voxels. */
constexpr double SmoothingWidth = 2;
/** Only uptake above these shares of a lesion's peak is mapped, or counts towards its centroid. The rest is mostly
 * noise, and background that did not move with it. */
constexpr float MappedLevel = 0.03F;
constexpr float CentroidLevel = 0.2F;
/** A lesion that a scan does not show is absent from it, unless this share of its total is still there. */
constexpr double PresentShare = 0.25;

struct Layers
{
  const Raster &             scan;
  const Raster &             smooth;
  const std::vector<float> & background;
};

LesionMeasures
Measure(const Layers & layers, const VoxelList & extent, Patch & uptake)
{
  const Grid &   grid = layers.scan.grid;
  const auto     excess = [&](std::size_t voxel) { return layers.scan.values[voxel] - layers.background[voxel]; };
  const auto     height = [&](std::size_t voxel) { return layers.smooth.values[voxel] - layers.background[voxel]; };
  const double   voxelVolume = VoxelVolume(grid);
  LesionMeasures measures;
  float          top = 0;
  for (const std::size_t voxel : extent)
  {
    measures.total += excess(voxel) * voxelVolume;
    measures.peak = std::max<double>(measures.peak, excess(voxel));
    measures.background += layers.background[voxel] / static_cast<double>(extent.size());
    top = std::max(top, height(voxel));
  }
  Patch body;
  for (const std::size_t voxel : extent)
  {
    if (height(voxel) > MappedLevel * top && excess(voxel) > 0)
    {
      uptake.Add(voxel, excess(voxel));
    }
    if (height(voxel) > CentroidLevel * top)
    {
      body.Add(voxel, height(voxel) - CentroidLevel * top);
      measures.volume += excess(voxel) >= VolumeLevel * measures.peak ? voxelVolume : 0;
    }
  }
  if (!body.voxels.empty())
  {
    measures.centroid = MeasureSpread(grid, body).centroid;
  }
  return measures;
}

Lesion
Follow(const Outline & outline, const std::array<Layers, 2> & layers)
{
  Lesion           lesion;
  LesionChange &   change = lesion.change;
  const std::array measures{ &change.before, &change.after };
  change.label = outline.region;
  for (std::size_t scan = 0; scan < 2; ++scan)
  {
    *measures[scan] = Measure(layers[scan], outline.extents[scan], lesion.uptake[scan]);
  }
  for (std::size_t scan = 0; scan < 2; ++scan)
  {
    if (!outline.isFound[scan] && outline.isFound[1 - scan] &&
        measures[scan]->total < PresentShare * measures[1 - scan]->total)
    {
      change.status = scan == 0 ? LesionStatus::New : LesionStatus::Gone;
      measures[scan]->volume = 0;
      measures[scan]->centroid = LesionMeasures().centroid;
      lesion.uptake[scan] = {};
    }
  }
  if (change.status != LesionStatus::New && change.before.total > 0)
  {
    change.ratio = std::max(0.0, change.after.total) / change.before.total;
  }
  change.shift = Distance(change.before.centroid, change.after.centroid);
  return lesion;
}

double
LargerTotal(const LesionChange & change)
{
  return std::max(change.before.total, change.after.total);
}
} // namespace

std::vector<Lesion>
MeasureLesions(Change & change, const ChangeOptions & options, const LabelImage * regions, const Execution & execution)
{
  const Grid &          grid = change.scans[0].grid;
  const Blur            smoothing = MakeSmoothing(grid, SmoothingWidth * FindBlurSide(grid));
  std::array<Raster, 2> smooth{ Raster{ grid, {} }, Raster{ grid, {} } };
  execution.ForEach(2,
                    [&](std::size_t scan) { smoothing.Apply(change.scans[scan].values.data(), smooth[scan].values); });
  const Regions given =
    regions != nullptr ? Concerning("the regions", [&] { return FindRegions(*regions, grid); }) : Regions();
  std::vector<Outline> outlines = FindOutlines(smooth, options, given, execution);
  ImposeRegions(outlines, given, !options.keepBackground);

  // Both scans' extents cover the same voxels.
  VoxelList covered;
  for (const Outline & outline : outlines)
  {
    covered.insert(covered.end(), outline.extents[0].begin(), outline.extents[0].end());
  }
  std::array<std::vector<float>, 2> backgrounds;
  execution.ForEach(2, [&](std::size_t scan) {
    backgrounds[scan] =
      options.keepBackground ? std::vector<float>(CountVoxels(grid.size)) : EstimateBackground(smooth[scan], covered);
  });
  const std::array layers{ Layers{ change.scans[0], smooth[0], backgrounds[0] },
                           Layers{ change.scans[1], smooth[1], backgrounds[1] } };

  std::vector<std::pair<Lesion, const Outline *>> listed;
  std::size_t                                     newElsewhere = 0;
  for (const Outline & outline : outlines)
  {
    Lesion lesion = Follow(outline, layers);
    if (regions != nullptr ? outline.region > 0 : LargerTotal(lesion.change) > 0)
    {
      listed.emplace_back(std::move(lesion), &outline);
    }
    else if (lesion.change.status == LesionStatus::New)
    {
      ++newElsewhere;
    }
  }
  if (newElsewhere > 0)
  {
    change.notes.push_back(
      Text("New lesions outside the regions are left out: ", newElsewhere, ". Run without regions to list them."));
  }
  if (regions == nullptr)
  {
    std::ranges::stable_sort(listed, [](const auto & first, const auto & second) {
      return LargerTotal(first.first.change) > LargerTotal(second.first.change);
    });
  }

  std::vector<Lesion>      lesions;
  std::vector<std::string> merged;
  change.labels = { grid, std::vector<double>(CountVoxels(grid.size)) };
  for (auto & [lesion, outline] : listed)
  {
    if (regions == nullptr)
    {
      lesion.change.label = static_cast<double>(lesions.size() + 1);
    }
    for (const std::size_t voxel : outline->extents[lesion.change.status == LesionStatus::New ? 1 : 0])
    {
      change.labels.values[voxel] = lesion.change.label;
    }
    if (outline->isMerged && lesion.change.status == LesionStatus::Persistent)
    {
      merged.push_back(Text(std::llround(lesion.change.label)));
    }
    lesions.push_back(std::move(lesion));
  }
  if (merged.size() > 1)
  {
    change.notes.push_back(Text("Lesions ",
                                ListNames(merged),
                                " have merged with their neighbours. Trust their sum more than each one's share."));
  }
  return lesions;
}
} // namespace itk::lot
