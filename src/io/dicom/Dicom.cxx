#include "io/dicom/Dicom.h"

#include "base/Error.h"
#include "io/dicom/DicomSeries.h"
#include "io/dicom/DicomStack.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>

namespace itk::lot
{
namespace fs = std::filesystem;

namespace
{
/** macOS leaves a hidden file, which is not DICOM, beside each file that it copies. */
bool
IsVisibleDicom(const fs::directory_entry & entry)
{
  return entry.path().filename().string()[0] != '.' && IsDicomFile(entry.path());
}

std::vector<DicomInstance>
ReadInstances(const Path & folder)
{
  std::vector<Path> paths;
  std::copy_if(fs::recursive_directory_iterator(folder), {}, std::back_inserter(paths), IsVisibleDicom);
  std::ranges::sort(paths);
  std::vector<DicomInstance> instances;
  std::ranges::transform(paths, std::back_inserter(instances), ReadInstance);
  return instances;
}

/** Takes the slots of one file. */
template <typename TIterator>
void
ReadVoxels(const DicomInstance & instance, TIterator first, TIterator last, Stack & stack)
{
  const std::size_t area = stack.grid.size[0] * stack.grid.size[1];
  const auto        stream = OpenDicom(instance.path);
  std::for_each(first, last, [&](const DicomSlot & slot) {
    const std::vector<double> stored = ReadFrame(*stream, instance.pixels, slot.slice);
    const DicomScale &        scale = instance.slices[slot.slice].scale;
    for (std::size_t channel = 0; channel < stack.channels; ++channel)
    {
      const std::size_t plane = (channel * stack.frames + slot.frame) * stack.grid.size[2] + slot.level;
      for (std::size_t pixel = 0; pixel < area; ++pixel)
      {
        stack.values[plane * area + pixel] = static_cast<float>(scale(stored[channel * area + pixel]));
      }
    }
  });
}

void
Allocate(Stack & stack)
{
  stack.values.resize(CountVoxels(stack.grid.size) * stack.frames * stack.channels);
}

Stack
ReadFile(const Path & path, bool withVoxels)
{
  const std::vector<DicomInstance> instances{ ReadInstance(path) };
  const DicomInstance &            instance = instances[0];
  if (!instance.fault.empty())
  {
    Fail(instance.fault);
  }
  if (instance.slices.empty())
  {
    Fail("the file has no pixels, so it is cut short or is not an image; for a DICOMDIR, name its folder");
  }
  // One slice, or one frame, may be named on its own.
  const DicomDeclaration declared{ instance.slices.size() > 1 ? instance.declared.places : 0,
                                   0,
                                   instance.declared.parts };
  auto [stack, slots] = ArrangeSlices(instances, declared);
  if (withVoxels)
  {
    Allocate(stack);
    ReadVoxels(instance, slots.begin(), slots.end(), stack);
  }
  return std::move(stack);
}

Stack
ReadFolder(const Path & folder, const std::string & wanted, bool withVoxels)
{
  const DicomSeries series = ChooseSeries(ReadInstances(folder), wanted);
  DicomArrangement  arrangement = ArrangeSlices(series.instances, series.instances[0].declared);
  Stack &           stack = arrangement.stack;
  stack.series = series.name;
  if (withVoxels)
  {
    Allocate(stack);
    for (auto first = arrangement.slots.begin(); first != arrangement.slots.end();)
    {
      const DicomInstance & instance = series.instances[first->instance];
      const auto            last = std::find_if(
        first, arrangement.slots.end(), [&](const DicomSlot & slot) { return slot.instance != first->instance; });
      Concerning(instance.path.filename().string(), [&] { ReadVoxels(instance, first, last, stack); });
      first = last;
    }
  }
  return std::move(stack);
}
} // namespace

bool
IsDicomFile(const Path & path)
{
  const std::string ending = itksys::SystemTools::LowerCase(path.extension().string());
  return fs::is_regular_file(path) && (ending == ".dcm" || ending == ".dicom" || StartsAsDicom(path));
}

bool
HoldsDicom(const Path & folder)
{
  return std::any_of(fs::directory_iterator(folder), {}, IsVisibleDicom);
}

Stack
ReadDicom(const Path & path, const std::string & series, bool withVoxels)
{
  return fs::is_directory(path) ? ReadFolder(path, series, withVoxels) : ReadFile(path, withVoxels);
}
} // namespace itk::lot
