#include "io/ImageFile.h"

#include "io/Dicom.h"
#include "io/Formats.h"
#include "io/Stack.h"
#include "transport/Error.h"


#include "itksys/SystemTools.hxx"

namespace itk::lot
{
namespace
{
bool
EndsWithAny(const Path & path, const std::vector<std::string> & endings)
{
  const std::string name = itksys::SystemTools::LowerCase(path.filename().string());
  return std::any_of(endings.begin(), endings.end(), [&](const std::string & ending) {
    return itksys::SystemTools::StringEndsWith(name, ending.c_str());
  });
}

Stack
ReadStack(const Path & path, const std::string & series, bool withVoxels)
{
  if (std::filesystem::is_directory(path) || IsDicomFile(path))
  {
    return ReadDicom(path, series, withVoxels);
  }
  if (!std::filesystem::is_regular_file(path))
  {
    Fail("there is no such file");
  }
  std::optional<Stack> stack = EndsWithAny(path, { ".nii", ".nii.gz", ".hdr", ".hdr.gz", ".img", ".img.gz" })
                                 ? ReadNifti(path, withVoxels)
                                 : std::nullopt;
  return stack ? std::move(*stack) : ReadWithItk(path, withVoxels);
}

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
    return { Reduce(stack, options).grid, stack.unit, stack.series };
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
    return std::filesystem::canonical(m_Path, ignored).string() + (ignored ? "" : m_Series);
  }

private:
  Path        m_Path;
  std::string m_Series;
};
} // namespace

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
ReadImage(const Path & path, const ReadOptions & options)
{
  return Concerning(path.string(), [&] { return OpenImage(path)->Load(options); });
}

Raster
ReadField(const Path & path)
{
  return Concerning(path.string(), [&] {
    Stack      stack = ReadStack(path, {}, true);
    const Grid grid = Flatten(stack.grid);
    if (stack.channels != grid.dimension || stack.frames != 1 || stack.isPicture)
    {
      Fail("this is not a displacement field, which would have ", grid.dimension, " components in each voxel");
    }
    return Raster{ grid, std::move(stack.values) };
  });
}
} // namespace itk::lot
