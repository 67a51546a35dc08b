#include "io/Dicom.h"

#include "io/LibraryLock.h"
#include "model/Cohort.h"
#include "transport/Error.h"
#include "transport/Geometry.h"

#include "gdcmReader.h"
#include "gdcmStringFilter.h"
#include "gdcmTrace.h"

#include <algorithm>
#include <cmath>
#include <fstream>

namespace itk::lot
{
namespace
{
struct Slice
{
  Path        path;
  std::string uid;
  /** Its frame's time, and then its instance number. */
  std::pair<double, double> time;
  Stack                     header;
  double                    height{};
};

struct Series
{
  std::string        number;
  std::string        description;
  std::vector<Slice> slices;
};

void
AddFile(const Path & path, std::map<std::string, Series> & found)
{
  const gdcm::Tag pixels(0x7fe0, 0x0010);
  gdcm::Reader    reader;
  reader.SetFileName(path.string().c_str());
  if (!reader.ReadUpToTag(pixels, { pixels }))
  {
    Fail("the file is damaged");
  }
  gdcm::StringFilter tags;
  tags.SetFile(reader.GetFile());
  const auto text = [&](std::uint16_t group, std::uint16_t element) {
    const std::string value = reader.GetFile().GetDataSet().FindDataElement(gdcm::Tag(group, element))
                                ? tags.ToString(gdcm::Tag(group, element))
                                : "";
    return value.substr(0, value.find_last_not_of(std::string(" \0", 2)) + 1);
  };
  const auto number = [&](std::uint16_t group, std::uint16_t element) {
    return std::atof(text(group, element).c_str());
  };

  // An index or a structure set has no rows. GDCM would fill a truncated image with zeros.
  const double                 bytes = number(0x0028, 0x0010) * number(0x0028, 0x0011) * number(0x0028, 0x0100) / 8;
  const gdcm::TransferSyntax & syntax = reader.GetFile().GetHeader().GetDataSetTransferSyntax();
  if (bytes > 0 && !syntax.IsEncapsulated() && !syntax.IsEncoded() &&
      static_cast<double>(reader.GetStreamCurrentPosition()) + bytes >
        static_cast<double>(std::filesystem::file_size(path)))
  {
    Fail("the file is cut short; copy it again");
  }
  if (bytes > 0)
  {
    Series & series = found[text(0x0020, 0x000e)];
    series.number = text(0x0020, 0x0011);
    series.description = text(0x0008, 0x0060) + " " + text(0x0008, 0x103e);
    series.slices.push_back({ path, text(0x0008, 0x0018), { number(0x0054, 0x1300), number(0x0020, 0x0013) }, {} });
  }
}

std::vector<Slice>
ChooseSeries(const Path & folder, const std::string & wanted)
{
  std::map<std::string, Series> found;
  for (const auto & entry : std::filesystem::recursive_directory_iterator(folder))
  {
    if (IsDicomFile(entry.path()))
    {
      Concerning(entry.path().filename().string(), [&] { AddFile(entry.path(), found); });
    }
  }
  if (found.empty())
  {
    Fail("this is a folder with no DICOM images in it");
  }
  std::vector<const Series *> named;
  std::vector<const Series *> described;
  std::string                 list;
  for (const auto & [uid, series] : found)
  {
    list += Text("\n    ", series.number, ": ", series.description, ", ", series.slices.size(), " files, ", uid);
    if (wanted.empty() || wanted == uid || wanted == series.number)
    {
      named.push_back(&series);
    }
    if (series.description.find(wanted) != std::string::npos)
    {
      described.push_back(&series);
    }
  }
  const auto & matches = named.empty() ? described : named;
  if (matches.size() != 1)
  {
    Fail(wanted.empty() ? Text("the folder holds ", found.size(), " series")
                        : Text(matches.size(), " series match \"", wanted, '"'),
         "; choose one with --series or a series column, by its number, its UID or part of its description:",
         list);
  }
  return matches[0]->slices;
}

/** Sorts the slices by height and then time, and returns the grid and the number of frames that they form. */
Stack
Arrange(std::vector<Slice> & slices)
{
  Stack  stack = slices[0].header;
  Grid & grid = stack.grid;
  for (Slice & slice : slices)
  {
    Grid shifted = slice.header.grid;
    shifted.origin = grid.origin;
    shifted.spacing[2] = grid.spacing[2];
    if (grid.size[2] != 1 || !IsSameGrid(shifted, grid) || slice.header.channels != stack.channels)
    {
      Fail("the files of the series are not slices of one volume; see ", slice.path.filename().string());
    }
    slice.height = std::round(100 * Invert(IndexToWorld(grid))(slice.header.grid.origin)[2] * grid.spacing[2]);
  }
  std::sort(slices.begin(), slices.end(), [](const Slice & first, const Slice & second) {
    return std::tie(first.height, first.time, first.uid) < std::tie(second.height, second.time, second.uid);
  });
  // A file that was copied in twice is still one slice.
  slices.erase(std::unique(slices.begin(),
                           slices.end(),
                           [](const Slice & first, const Slice & second) {
                             return std::tie(first.height, first.time, first.uid) ==
                                    std::tie(second.height, second.time, second.uid);
                           }),
               slices.end());

  stack.frames =
    std::count_if(slices.begin(), slices.end(), [&](const Slice & slice) { return slice.height == slices[0].height; });
  grid.size[2] = slices.size() / stack.frames;
  grid.origin = slices[0].header.grid.origin;
  if (grid.size[2] > 1)
  {
    const Triple & top = slices.back().header.grid.origin;
    const double   length = std::hypot(top[0] - grid.origin[0], top[1] - grid.origin[1], top[2] - grid.origin[2]);
    grid.spacing[2] = length / static_cast<double>(grid.size[2] - 1);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      grid.direction[axis][2] = (top[axis] - grid.origin[axis]) / length;
    }
  }
  for (std::size_t index = 0; index < slices.size(); ++index)
  {
    const std::size_t level = index / stack.frames;
    if (slices.size() % stack.frames != 0 ||
        std::abs(Invert(IndexToWorld(grid))(slices[index].header.grid.origin)[2] - static_cast<double>(level)) > 0.1)
    {
      Fail("the slices are not evenly spaced, so some are missing or repeated; export the series again");
    }
  }
  return stack;
}
} // namespace

bool
IsDicomFile(const Path & path)
{
  std::string start(132, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), 132);
  return std::filesystem::is_regular_file(path) && path.filename().string()[0] != '.' &&
         (start.substr(128) == "DICM" || path.extension() == ".dcm");
}

bool
HoldsDicom(const Path & folder)
{
  return std::any_of(
    std::filesystem::directory_iterator(folder), {}, [](const auto & entry) { return IsDicomFile(entry.path()); });
}

Stack
ReadDicom(const Path & folder, const std::string & series, bool withVoxels)
{
  if (!std::filesystem::is_directory(folder))
  {
    return ReadWithItk(folder, withVoxels);
  }
  const auto lock = LockFileLibraries();
  gdcm::Trace::WarningOff();
  std::vector<Slice> slices = ChooseSeries(folder, series);
  // Read one by one and as real numbers, each slice gets its own rescale slope.
  for (Slice & slice : slices)
  {
    slice.header = Concerning(slice.path.filename().string(), [&] { return ReadWithItk(slice.path, withVoxels); });
  }
  if (slices.size() == 1)
  {
    return slices[0].header;
  }
  Stack stack = Arrange(slices);
  CheckSize(stack);
  stack.values.clear();
  const std::size_t area = stack.grid.size[0] * stack.grid.size[1];
  ForEachVoxel({ withVoxels ? stack.grid.size[2] : 0, stack.frames, stack.channels },
               [&](std::size_t, const Shape & index) {
                 const float * values = &slices[index[0] * stack.frames + index[1]].header.values[index[2] * area];
                 stack.values.insert(stack.values.end(), values, values + area);
               });
  return stack;
}
} // namespace itk::lot
