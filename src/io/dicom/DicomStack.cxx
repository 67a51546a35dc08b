#include "io/dicom/DicomStack.h"

#include "base/Error.h"
#include "grid/Geometry.h"
#include "io/dicom/DicomAcquisition.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace itk::lot
{
namespace
{
/** How far a slice may lie from its place in the grid, in voxels. */
constexpr double MostDrift = 0.1;
/** Positions that differ by less than this share of a pixel differ only by rounding. */
constexpr double Rounding = 0.02;

struct Entry
{
  const DicomInstance * instance;
  const DicomSlice *    slice;
  DicomSlot             slot;
  DicomMoment           moment;
  /** Along the first slice's normal, in mm. */
  double height;
};

/** The slices at one height. */
using Level = std::vector<Entry>;

std::string
NameFile(const Entry & entry)
{
  return entry.instance->path.filename().string();
}

/** Whether they are from one file, or from copies of it. */
bool
ShareInstance(const Entry & first, const Entry & second)
{
  return first.instance == second.instance ||
         (first.instance->uid == second.instance->uid && !first.instance->uid.empty());
}

void
CheckAlike(const Entry & entry, const Entry & first)
{
  const Grid & plane = entry.slice->plane;
  const Affine map = IndexToIndex(plane, first.slice->plane);
  bool         isAlike = plane.size == first.slice->plane.size &&
                         entry.instance->pixels.CountChannels() == first.instance->pixels.CountChannels();
  for (std::size_t axis = 0; axis < 2; ++axis)
  {
    for (std::size_t row = 0; row < 3; ++row)
    {
      isAlike &= std::abs(map.linear[row][axis] - Affine().linear[row][axis]) * ToPoint(plane.size)[axis] <= MostDrift;
    }
  }
  if (!isAlike)
  {
    Fail("the slices differ in size or orientation, so they are not slices of one volume; see ", NameFile(entry));
  }
  if (entry.slice->scale.unit != first.slice->scale.unit)
  {
    Fail("the slices are in different units: \"",
         first.slice->scale.unit,
         "\" in ",
         NameFile(first),
         " and \"",
         entry.slice->scale.unit,
         "\" in ",
         NameFile(entry),
         "; export the series again");
  }
  for (const Entry * each : { &first, &entry })
  {
    if (!each->instance->hasGeometry && !ShareInstance(entry, first))
    {
      Fail(NameFile(*each), " lacks a position, an orientation or a pixel spacing; export the original series");
    }
  }
}

/** From the lowest up. */
std::vector<Level>
SortByHeight(const std::vector<DicomInstance> & instances)
{
  const Grid &       plane = instances[0].slices[0].plane;
  const Affine       toIndex = Invert(IndexToWorld(plane));
  std::vector<Entry> entries;
  for (std::size_t instance = 0; instance < instances.size(); ++instance)
  {
    for (std::size_t index = 0; index < instances[instance].slices.size(); ++index)
    {
      const DicomSlice & slice = instances[instance].slices[index];
      entries.push_back(
        { &instances[instance], &slice, { instance, index }, slice.moment, toIndex(slice.plane.origin)[2] });
      CheckAlike(entries.back(), entries[0]);
    }
  }
  std::vector<DicomMoment *> moments;
  std::ranges::transform(entries, std::back_inserter(moments), [](Entry & entry) { return &entry.moment; });
  KeepCommonEntries(moments);

  std::ranges::stable_sort(entries,
                           [](const Entry & first, const Entry & second) { return first.height < second.height; });
  const double       rounding = Rounding * std::min(plane.spacing[0], plane.spacing[1]);
  std::vector<Level> levels;
  for (Entry & entry : entries)
  {
    if (levels.empty() || entry.height - levels.back()[0].height > rounding)
    {
      levels.emplace_back();
    }
    levels.back().push_back(std::move(entry));
  }
  return levels;
}

/** Where nothing else tells them apart, the slices of one file keep their order. */
void
SortByTime(Level & level)
{
  const auto key = [](const Entry & entry) { return std::tie(entry.moment, entry.instance->uid, entry.slot.slice); };
  std::ranges::stable_sort(level, [&](const Entry & first, const Entry & second) { return key(first) < key(second); });
  // A file that was copied in twice counts once.
  const auto isCopy = [&](const Entry & first, const Entry & second) {
    return key(first) == key(second) && ShareInstance(first, second);
  };
  level.erase(std::ranges::unique(level, isCopy).begin(), level.end());
  const auto tie = std::ranges::adjacent_find(level, [](const Entry & first, const Entry & second) {
    return first.moment == second.moment && !ShareInstance(first, second);
  });
  if (tie != level.end())
  {
    Fail(NameFile(tie[0]),
         " and ",
         NameFile(tie[1]),
         " are of one place, and no time or number gives their order; remove one if it is a copy");
  }
}

/** The third axis follows the positions, so a tilted gantry gives a sheared grid. */
Grid
FitGrid(const std::vector<Level> & levels)
{
  Grid grid = levels[0][0].slice->plane;
  grid.size[2] = levels.size();
  if (levels.size() > 1)
  {
    const Affine toWorld = IndexToWorld(grid);
    Triple       top = Invert(toWorld)(levels.back()[0].slice->plane.origin);
    if (std::hypot(top[0], top[1]) < Rounding)
    {
      top = { 0, 0, top[2] };
    }
    const Triple rise = Affine{ toWorld.linear, {} }(top);
    const double length = std::hypot(rise[0], rise[1], rise[2]);
    grid.spacing[2] = length / static_cast<double>(levels.size() - 1);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      grid.direction[axis][2] = rise[axis] / length;
    }
  }
  return grid;
}

void
CheckEven(const std::vector<Level> & levels, const Grid & grid)
{
  const Affine toIndex = Invert(IndexToWorld(grid));
  for (std::size_t level = 0; level < levels.size(); ++level)
  {
    for (const Entry & entry : levels[level])
    {
      const Triple index = toIndex(entry.slice->plane.origin);
      if (levels[level].size() != levels[0].size() || !(std::abs(index[2] - static_cast<double>(level)) <= MostDrift))
      {
        Fail("the slices are not evenly spaced, so some are missing or repeated; export the series again");
      }
      if (!(std::hypot(index[0], index[1]) <= MostDrift))
      {
        Fail("the slices are not in line, so they are not slices of one volume; see ", NameFile(entry));
      }
    }
  }
}

void
CheckCount(std::size_t count, std::size_t declared, const char * things)
{
  if (count < declared)
  {
    Fail("the series declares ", declared, ' ', things, " but has ", count, ", so some are missing; copy it again");
  }
}
} // namespace

DicomArrangement
ArrangeSlices(const std::vector<DicomInstance> & instances, const DicomDeclaration & declared)
{
  std::set<std::string> parts;
  for (const DicomInstance & instance : instances)
  {
    parts.insert(instance.uid);
  }
  CheckCount(parts.size(), declared.parts, "files");
  std::vector<Level> levels = SortByHeight(instances);
  std::ranges::for_each(levels, SortByTime);
  CheckCount(levels.size(), declared.places, "slices");

  Stack stack;
  stack.grid = FitGrid(levels);
  stack.frames = levels[0].size();
  stack.channels = instances[0].pixels.CountChannels();
  stack.isPicture = stack.channels > 1;
  stack.unit = instances[0].slices[0].scale.unit;
  CheckEven(levels, stack.grid);
  CheckCount(stack.frames, declared.frames, "frames");
  CheckSize(stack);

  std::vector<DicomSlot>          slots;
  std::vector<const DicomSlice *> byFrame(stack.frames * levels.size());
  for (std::size_t level = 0; level < levels.size(); ++level)
  {
    for (std::size_t frame = 0; frame < stack.frames; ++frame)
    {
      const DicomSlot & source = levels[level][frame].slot;
      slots.push_back({ source.instance, source.slice, level, frame });
      byFrame[frame * levels.size() + level] = levels[level][frame].slice;
    }
  }
  stack.acquisition = MakeDicomAcquisition(byFrame);
  std::ranges::sort(slots, [](const DicomSlot & first, const DicomSlot & second) {
    return std::tie(first.instance, first.slice) < std::tie(second.instance, second.slice);
  });
  return { std::move(stack), std::move(slots) };
}
} // namespace itk::lot
