#include "io/images/ImageFile.h"

#include "base/Error.h"
#include "io/FileNames.h"
#include "io/dicom/Dicom.h"
#include "io/images/Formats.h"
#include "io/images/ImageReader.h"
#include "io/images/Voxels.h"
#include "io/pet/SidecarAcquisition.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
class ImageFile : public ImageProvider
{
public:
  ImageFile(Path path, std::string series)
    : m_Path(std::move(path))
    , m_Series(std::move(series))
  {}

  ImageHeader
  GetHeader(const ReadOptions & options) const override
  {
    const Stack stack = ReadStack(m_Path, m_Series, false);
    return { Reduce(stack, options).grid, GetReducedUnit(stack, options), stack.series };
  }

  Raster
  Load(const ReadOptions & options) const override
  {
    return Reduce(ReadStack(m_Path, m_Series, true), options);
  }

  std::string
  GetPath() const override
  {
    return m_Path.string();
  }

  std::string
  GetIdentity() const override
  {
    std::error_code ignored;
    const Path      voxels = IsHalfOfPair(m_Path) ? FindSibling(m_Path, ".img").value_or(m_Path) : m_Path;
    return std::filesystem::canonical(voxels, ignored).string() + (ignored ? "" : m_Series);
  }

private:
  Path        m_Path;
  std::string m_Series;
};

Stack
ReadWholeFile(const Path & path, bool withVoxels)
{
  if (!std::filesystem::is_regular_file(path))
  {
    Fail("there is no such file");
  }
  if (EndsWithAny(path, { ".nii", ".nii.gz" }) || IsHalfOfPair(path))
  {
    return ReadNifti(path, withVoxels);
  }
  if (EndsWithAny(path, { ".nrrd", ".nhdr" }))
  {
    return ReadNrrd(path, withVoxels);
  }
  return ReadWithItk(path, withVoxels);
}
} // namespace

Stack
ReadStack(const Path & path, const std::string & series, bool withVoxels)
{
  if (std::filesystem::is_directory(path) || IsDicomFile(path))
  {
    return ReadDicom(path, series, withVoxels);
  }
  Stack stack = ReadWholeFile(path, withVoxels);
  stack.acquisition = OpenSidecarAcquisition(path, stack.frames);
  return stack;
}

LabelImage
ToLabels(Stack stack, const ReadOptions & options)
{
  if (options.suv)
  {
    Fail("labels have no SUV; leave out --suv");
  }
  std::vector<float> remainders = std::move(stack.remainders);
  std::vector<float> values = std::move(stack.values);
  const auto         reduce = [&](std::vector<float> part) {
    Stack whole = stack;
    whole.values = std::move(part);
    return Reduce(std::move(whole), options);
  };
  const Raster rounded = reduce(std::move(values));
  LabelImage   labels{ rounded.grid, { rounded.values.begin(), rounded.values.end() } };
  if (!remainders.empty())
  {
    const Raster rest = reduce(std::move(remainders));
    std::transform(rest.values.begin(), rest.values.end(), labels.values.begin(), labels.values.begin(), std::plus<>());
  }
  else if (std::ranges::any_of(rounded.values, [](float label) { return std::abs(label) >= FirstInexactLabel; }))
  {
    Fail("labels of 2^24 or more cannot be kept apart in this format; convert it to NIfTI or NRRD");
  }
  CheckLabelRange(labels);
  return labels;
}

Raster
ToField(Stack stack)
{
  const Grid grid = Flatten(stack.grid);
  if (stack.framesMayBeComponents && stack.channels == 1)
  {
    std::swap(stack.frames, stack.channels);
  }
  if (stack.channels != grid.dimension || stack.frames != 1 || stack.isPicture)
  {
    Fail("this is not a displacement field, which would have ", grid.dimension, " components in each voxel");
  }
  return ToPushingField({ grid, std::move(stack.values) }, stack.field);
}

std::shared_ptr<const ImageProvider>
OpenImage(const Path & path, const std::string & series)
{
  return std::make_shared<ImageFile>(path, series);
}

bool
HasImageEnding(const Path & path)
{
  static const std::vector<std::string> endings = [] {
    // ECAT is listed so that it is refused with advice, rather than passed over.
    std::vector<std::string> all{ ".v" };
    for (const auto & format : ListFormats())
    {
      const auto & some = format->GetSupportedReadExtensions();
      all.insert(all.end(), some.begin(), some.end());
    }
    return all;
  }();
  return EndsWithAny(path, endings);
}

Raster
ReadImage(const Path & path, const ReadOptions & options, const std::string & series)
{
  return Concerning(path.string(), [&] { return OpenImage(path, series)->Load(options); });
}

LabelImage
ReadLabels(const Path & path, const ReadOptions & options, const std::string & series)
{
  return Concerning(path.string(), [&] { return ToLabels(ReadStack(path, series, true), options); });
}

Raster
ReadField(const Path & path)
{
  return Concerning(path.string(), [&] { return ToField(ReadStack(path, {}, true)); });
}
} // namespace itk::lot
