#include "io/ImageFile.h"

#include "io/Formats.h"
#include "io/LibraryLock.h"
#include "io/Stack.h"
#include "transport/Error.h"
#include "transport/Geometry.h"

#include "itkImageFileWriter.h"
#include "itkMetaDataObject.h"
#include "itkTransportBridge.h"

namespace itk::lot
{
namespace
{
std::string
Ending(const Path & path)
{
  return path.extension() == ".gz" ? path.stem().extension().string() + ".gz" : path.extension().string();
}

bool
IsNifti(const Path & path)
{
  return Ending(path) == ".nii" || Ending(path) == ".nii.gz";
}

template <typename TImage>
void
Write(const Raster & raster, const Path & path)
{
  if (IsNifti(path) && !HasRightAngles(raster.grid))
  {
    Fail(path.string(), ": ITK cannot write this sheared grid as NIfTI; end the name in .nrrd");
  }
  const auto writer = ImageFileWriter<TImage>::New();
  const auto image = ToItkImage<TImage>(raster);
  if (!std::is_arithmetic_v<typename TImage::PixelType>)
  {
    // Without this, 3D Slicer takes a field for one that resamples, and moves things the other way.
    EncapsulateMetaData<std::string>(image->GetMetaDataDictionary(), "displacement field type", "modeling");
  }
  writer->SetInput(image);
  WriteFileWhole(path, [&](const Path & staged) {
    writer->SetFileName(staged.string());
    {
      const auto lock = LockFileLibraries();
      writer->SetImageIO(FindFormat(staged, true));
      writer->Update();
    }
    // Only ITK's NRRD writer notices a full disk.
    if (Ending(staged) != ".nrrd")
    {
      Concerning("the file could not be written; is the disk full?",
                 [&] { return IsNifti(staged) ? ReadNifti(staged, true) : ReadWithItk(staged, true); });
    }
  });
}
} // namespace

void
CheckImageFormat(const Path & path)
{
  if (!IsNifti(path) && Ending(path) != ".nrrd" && Ending(path) != ".mha")
  {
    Fail(path.string(), ": the name must end in .nrrd, .nii, .nii.gz or .mha, which keep real values and geometry");
  }
}

void
WriteImage(const Raster & image, const Path & path)
{
  CheckImageFormat(path);
  (image.grid.dimension == 2 ? Write<Image<float, 2>> : Write<Image<float, 3>>)(image, path);
}

void
WriteField(const Raster & field, const Path & path)
{
  CheckImageFormat(path);
  (field.grid.dimension == 2 ? Write<FieldImage<2>> : Write<FieldImage<3>>)(field, path);
}
} // namespace itk::lot
