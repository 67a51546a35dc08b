#include "io/ImageFile.h"

#include "io/LibraryLock.h"
#include "io/NiftiVoxels.h"
#include "transport/Error.h"
#include "transport/Geometry.h"

#include "itkImageFileReader.h"
#include "itkTransportBridge.h"
#include "itkVectorImage.h"


namespace itk::lot
{
namespace
{


Raster
Read(const Path & path, bool isField, bool withVoxels)
{
  if (!std::filesystem::is_regular_file(path))
  {
    Fail("there is no such file");
  }
  const auto lock = LockFileLibraries();
  const auto io = ImageIOFactory::CreateImageIO(path.c_str(), IOFileModeEnum::ReadMode);
  if (!io)
  {
    Fail("this is damaged, or is not an image that ITK can read");
  }
  const auto reader = ImageFileReader<VectorImage<float, 4>>::New();
  reader->SetImageIO(io);
  reader->SetFileName(path.string());
  reader->UpdateOutputInformation();
  Raster raster;
  Grid & grid = raster.grid;
  grid.dimension = io->GetNumberOfDimensions();
  if (grid.dimension < 2 || grid.dimension > 3)
  {
    Fail("the image is ", grid.dimension, "D, but it must be 2D or 3D");
  }
  const unsigned int components = io->GetNumberOfComponents();
  if (components != (isField ? grid.dimension : 1))
  {
    Fail("the image has ", components, " values in each voxel, but it must have ", isField ? grid.dimension : 1);
  }
  const auto * image = reader->GetOutput();
  for (unsigned int axis = 0; axis < grid.dimension; ++axis)
  {
    grid.size[axis] = image->GetLargestPossibleRegion().GetSize(axis);
    grid.spacing[axis] = image->GetSpacing()[axis];
    grid.origin[axis] = image->GetOrigin()[axis];
    std::copy_n(image->GetDirection()[axis], grid.dimension, grid.direction[axis].begin());
  }
  CheckGrid(grid);
  if (withVoxels)
  {
    if (std::string(io->GetNameOfClass()) == "NiftiImageIO" && !(raster.values = ReadNiftiVoxels(path)).empty() &&
        !isField)
    {
      return raster;
    }
    reader->Update();
    raster.values = ToPlanes(image->GetBufferPointer(), CountVoxels(grid.size), components);
  }
  return raster;
}

class ImageFile : public ImageProvider
{
public:
  explicit ImageFile(Path path)
    : m_Path(std::move(path))
  {}

  Grid
  GetGrid() const override
  {
    return Read(m_Path, false, false).grid;
  }

  Raster
  Load() const override
  {
    return Read(m_Path, false, true);
  }

private:
  Path m_Path;
};
} // namespace

std::shared_ptr<const ImageProvider>
OpenImage(const Path & path)
{
  return std::make_shared<ImageFile>(path);
}

bool
HasImageEnding(const Path & path)
{
  static const std::vector<std::string> endings = [] {
    std::vector<std::string> all;
    for (const auto & object : ObjectFactoryBase::CreateAllInstance("itkImageIOBase"))
    {
      const auto & some = dynamic_cast<ImageIOBase &>(*object).GetSupportedReadExtensions();
      all.insert(all.end(), some.begin(), some.end());
    }
    return all;
  }();
  const std::string name = itksys::SystemTools::LowerCase(path.filename().string());
  return std::any_of(endings.begin(), endings.end(), [&](const std::string & ending) {
    return itksys::SystemTools::StringEndsWith(name, ending.c_str());
  });
}

Raster
ReadImage(const Path & path)
{
  Raster image;
  Concerning(path.string(), [&] { image = Read(path, false, true); });
  return image;
}

Raster
ReadField(const Path & path)
{
  Raster field;
  Concerning(path.string(), [&] { field = Read(path, true, true); });
  return field;
}
} // namespace itk::lot
