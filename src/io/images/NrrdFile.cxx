#include "io/images/Stack.h"

#include "base/Error.h"
#include "io/FileNames.h"
#include "io/LibraryLock.h"
#include "io/images/Space.h"
#include "io/images/Voxels.h"

#include "NrrdIO.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace itk::lot
{
namespace
{
using NrrdPointer = std::unique_ptr<Nrrd, decltype(&nrrdNuke)>;

/** Copies and frees text that the library allocated. */
std::string
TakeText(char * text)
{
  const std::unique_ptr<char, decltype(&airFree)> owner(text, airFree);
  return text != nullptr ? text : "";
}

NrrdPointer
Load(const Path & path, bool withVoxels)
{
  const auto                                                    lock = LockFileLibraries();
  const std::unique_ptr<NrrdIoState, decltype(&nrrdIoStateNix)> state(nrrdIoStateNew(), nrrdIoStateNix);
  NrrdPointer                                                   nrrd(nrrdNew(), nrrdNuke);
  state->skipData = withVoxels ? AIR_FALSE : AIR_TRUE;
  if (nrrdLoad(nrrd.get(), path.string().c_str(), state.get()) != 0)
  {
    // The last line has the cause, after the name of the function that met it.
    std::string trace = TakeText(biffGetDone(NRRD));
    trace.erase(trace.find_last_not_of('\n') + 1);
    const std::string line = trace.substr(trace.rfind('\n') + 1);
    Fail(CutShort, " (", line.substr(std::min(line.size(), line.find(':') + 2)), ')');
  }
  return nrrd;
}

Converter
FindConverter(int type)
{
  switch (type)
  {
    case nrrdTypeChar:
      return AppendVoxels<std::int8_t>;
    case nrrdTypeUChar:
      return AppendVoxels<std::uint8_t>;
    case nrrdTypeShort:
      return AppendVoxels<std::int16_t>;
    case nrrdTypeUShort:
      return AppendVoxels<std::uint16_t>;
    case nrrdTypeInt:
      return AppendVoxels<std::int32_t>;
    case nrrdTypeUInt:
      return AppendVoxels<std::uint32_t>;
    case nrrdTypeLLong:
      return AppendVoxels<std::int64_t>;
    case nrrdTypeULLong:
      return AppendVoxels<std::uint64_t>;
    case nrrdTypeFloat:
      return AppendVoxels<float>;
    case nrrdTypeDouble:
      return AppendVoxels<double>;
    default:
      Fail("the voxels are of an unknown type");
  }
}

/** An axis of the file, or a stand-in for one that it lacks. */
struct Axis
{
  const NrrdAxisInfo * info{};
  std::size_t          size{ 1 };
  std::size_t          stride{ 1 };

  bool
  IsOfKind(std::initializer_list<int> kinds) const
  {
    return info != nullptr && std::ranges::find(kinds, info->kind) != kinds.end();
  }
};

struct Layout
{
  std::vector<Axis> space;
  Axis              frames;
  Axis              channels;
  /** Whether the axes of space have directions, rather than only spacings. */
  bool isOriented{};
};

/** The first three coordinates, which leaves out time. Zero for any that is not given. */
Triple
TakeSpace(const Nrrd & nrrd, const double * vector)
{
  Triple result{};
  std::transform(
    vector, vector + std::min(3U, nrrd.spaceDim), result.begin(), [](double x) { return std::isnan(x) ? 0 : x; });
  return result;
}

Layout
FindLayout(const Nrrd & nrrd)
{
  const auto hasDirection = [&](const NrrdAxisInfo & info) { return TakeSpace(nrrd, info.spaceDirection) != Triple{}; };
  Layout     layout;
  layout.isOriented = std::any_of(nrrd.axis, nrrd.axis + nrrd.dim, hasDirection);
  std::size_t stride = 1;
  for (unsigned int number = 0; number < nrrd.dim; ++number)
  {
    const Axis axis{ &nrrd.axis[number], nrrd.axis[number].size, stride };
    stride *= axis.size;
    const bool isDomain = axis.IsOfKind({ nrrdKindUnknown, nrrdKindDomain, nrrdKindSpace });
    if (isDomain && (layout.isOriented ? hasDirection(*axis.info) : layout.space.size() < 3))
    {
      layout.space.push_back(axis);
    }
    else if (axis.size > 1)
    {
      Axis & role = isDomain || axis.IsOfKind({ nrrdKindTime, nrrdKindList }) ? layout.frames : layout.channels;
      if (role.info != nullptr)
      {
        Fail("the image is ", nrrd.dim, "D, but it must be 2D, 3D, or 3D with frames");
      }
      role = axis;
    }
  }
  if (layout.space.empty() || layout.space.size() > 3)
  {
    Fail("the image has ", layout.space.size(), " axes that run through space, but it must have two or three");
  }
  return layout;
}

/** From the file's space to LPS millimetres. A space that names no anatomy is taken for LPS. */
Affine
FindSpaceToWorld(const Nrrd & nrrd, const Layout & layout)
{
  Triple factors{ 1, 1, 1 };
  if (nrrd.space == nrrdSpaceRightAnteriorSuperior || nrrd.space == nrrdSpaceRightAnteriorSuperiorTime)
  {
    factors = { -1, -1, 1 };
  }
  if (nrrd.space == nrrdSpaceLeftAnteriorSuperior || nrrd.space == nrrdSpaceLeftAnteriorSuperiorTime)
  {
    factors = { 1, -1, 1 };
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const bool isUsed = std::ranges::any_of(
      layout.space, [&](const Axis & each) { return TakeSpace(nrrd, each.info->spaceDirection)[axis] != 0; });
    const char * unit = isUsed ? nrrd.spaceUnits[axis] : nullptr;
    if (!layout.isOriented && axis < layout.space.size())
    {
      unit = layout.space[axis].info->units;
    }
    factors[axis] *= ToMillimetres(unit != nullptr ? unit : "");
  }
  return Scaling(factors);
}

Affine
FindIndexToSpace(const Nrrd & nrrd, const Layout & layout)
{
  Affine map{ {}, TakeSpace(nrrd, nrrd.spaceOrigin) };
  for (std::size_t axis = 0; axis < layout.space.size(); ++axis)
  {
    const NrrdAxisInfo & info = *layout.space[axis].info;
    Triple               step = TakeSpace(nrrd, info.spaceDirection);
    if (!layout.isOriented)
    {
      // The axis's ends are those of its cells, unless its samples are nodes.
      const double margin = info.center == nrrdCenterNode ? 0 : 0.5;
      const double fromEnds = (info.max - info.min) / (static_cast<double>(info.size) - 1 + 2 * margin);
      const double spacing = std::isnan(info.spacing) ? fromEnds : info.spacing;
      step[axis] = std::isfinite(spacing) ? spacing : 1;
      map.offset[axis] += std::isnan(info.min) ? 0 : info.min + margin * step[axis];
    }
    for (std::size_t row = 0; row < 3; ++row)
    {
      map.linear[row][axis] = step[row];
    }
  }
  if (layout.space.size() == 1)
  {
    map.linear[1][1] = 1;
  }
  return map;
}

/** From a vector's components to the file's space. */
Affine
GetMeasurementFrame(const Nrrd & nrrd)
{
  Affine frame;
  for (std::size_t column = 0; column < std::min(3U, nrrd.spaceDim) && !std::isnan(nrrd.measurementFrame[0][0]);
       ++column)
  {
    for (std::size_t row = 0; row < 3; ++row)
    {
      frame.linear[row][column] = TakeSpace(nrrd, nrrd.measurementFrame[column])[row];
    }
  }
  return frame;
}

void
ReadVoxels(const Nrrd & nrrd, const Layout & layout, Stack & stack)
{
  const Converter     append = FindConverter(nrrd.type);
  std::array<Axis, 3> space{};
  std::ranges::copy(layout.space, space.begin());
  stack.values.reserve(nrrdElementNumber(&nrrd));
  const std::size_t elementSize = nrrdElementSize(&nrrd);
  for (std::size_t channel = 0; channel < stack.channels; ++channel)
  {
    ForEachVoxel({ space[1].size, space[2].size, stack.frames }, [&](std::size_t, const Shape & row) {
      const std::size_t first = row[0] * space[1].stride + row[1] * space[2].stride + row[2] * layout.frames.stride +
                                channel * layout.channels.stride;
      append(static_cast<const char *>(nrrd.data) + first * elementSize, space[0].size, { space[0].stride }, stack);
    });
  }
}

Stack
Describe(const Nrrd & nrrd, const Layout & layout, const Path & path)
{
  Stack stack;
  std::ranges::transform(layout.space, stack.grid.size.begin(), [](const Axis & axis) { return axis.size; });
  stack.frames = layout.frames.size;
  stack.channels = layout.channels.size;
  stack.isPicture = layout.channels.IsOfKind({ nrrdKind3Color, nrrdKindRGBColor, nrrdKind4Color, nrrdKindRGBAColor });
  stack.framesMayBeComponents =
    layout.frames.IsOfKind({ nrrdKindList }) && !EndsWithAny(path, { ".seq.nrrd", ".seq.nhdr" });
  const Affine toWorld = FindSpaceToWorld(nrrd, layout);
  Place(stack.grid, Compose(toWorld, FindIndexToSpace(nrrd, layout)));
  stack.field = { Compose(toWorld, GetMeasurementFrame(nrrd)).linear, TakeText(nrrdKeyValueGet(&nrrd, FieldTypeKey)) };
  CheckSize(stack);
  return stack;
}
} // namespace

Stack
ReadNrrd(const Path & path, bool withVoxels)
{
  // The header is checked before the library allocates for the voxels.
  NrrdPointer nrrd = Load(path, false);
  Stack       stack = Describe(*nrrd, FindLayout(*nrrd), path);
  if (withVoxels)
  {
    nrrd = Load(path, true);
    const Layout layout = FindLayout(*nrrd);
    stack = Describe(*nrrd, layout, path);
    ReadVoxels(*nrrd, layout, stack);
  }
  return stack;
}
} // namespace itk::lot
