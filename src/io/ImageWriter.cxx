#include "io/ImageFile.h"

#include "transport/Error.h"

#include "itkImageFileWriter.h"
#include "itkTransportBridge.h"

namespace itk::lot
{
namespace
{
template <typename TImage>
void
Write(const Raster & raster, const Path & path)
{
  const auto writer = ImageFileWriter<TImage>::New();
  writer->SetInput(ToItkImage<TImage>(raster));
  WriteFileWhole(path, [&](const Path & staged) {
    writer->SetFileName(staged.string());
    writer->Update();
  });
}
} // namespace

void
CheckImageFormat(const Path & path, bool)
{
  const std::string ending = (path.extension() == ".gz" ? path.stem() : path).extension().string();
  if (ending != ".nii" && ending != ".nrrd" && ending != ".mha")
  {
    Fail(path.string(), ": the name must end in .nrrd, .nii, .nii.gz or .mha, which keep real values and geometry");
  }
}

void
WriteImage(const Raster & image, const Path & path)
{
  CheckImageFormat(path, false);
  (image.grid.dimension == 2 ? Write<Image<float, 2>> : Write<Image<float, 3>>)(image, path);
}

void
WriteField(const Raster & field, const Path & path)
{
  CheckImageFormat(path, true);
  (field.grid.dimension == 2 ? Write<FieldImage<2>> : Write<FieldImage<3>>)(field, path);
}
} // namespace itk::lot
