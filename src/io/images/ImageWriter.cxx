#include "io/images/ImageFile.h"

#include "base/Error.h"
#include "base/OptionKinds.h"
#include "io/LibraryLock.h"
#include "io/images/Formats.h"
#include "io/images/NiftiWriter.h"
#include "io/images/Stack.h"

#include "itkImageFileWriter.h"
#include "itkMetaDataObject.h"
#include "itkTransport/Bridge.h"

#include <algorithm>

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
WriteWithItk(const SmartPointer<TImage> & image, const Path & staged)
{
  if (!std::is_arithmetic_v<typename TImage::PixelType>)
  {
    // Without this, 3D Slicer takes a field for one that resamples, and moves things the other way.
    EncapsulateMetaData<std::string>(image->GetMetaDataDictionary(), FieldTypeKey, PushingFieldType);
  }
  const auto writer = ImageFileWriter<TImage>::New();
  writer->SetInput(image);
  writer->SetFileName(staged.string());
  {
    const auto lock = LockFileLibraries();
    writer->SetImageIO(FindFormat(staged, true));
    writer->Update();
  }
  // Only ITK's NRRD writer notices a full disk.
  if (Ending(staged) != ".nrrd")
  {
    Concerning("the file could not be written; is the disk full?", [&] { return ReadWithItk(staged, true); });
  }
}

/** The two functions give the ITK image in 2D and in 3D. */
template <typename TData, typename TToPlane, typename TToVolume>
void
Write(const TData & data, const Path & path, TToPlane toPlane, TToVolume toVolume)
{
  CheckImageFormat(path);
  WriteFileWhole(path, [&](const Path & staged) {
    if (IsNifti(staged))
    {
      WriteNifti(data.grid, data.values, staged);
    }
    else if (data.grid.dimension == 2)
    {
      WriteWithItk(toPlane(data), staged);
    }
    else
    {
      WriteWithItk(toVolume(data), staged);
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
  Write(image, path, ToItkImage<Image<float, 2>>, ToItkImage<Image<float, 3>>);
}

void
WriteLabels(const LabelImage & labels, const Path & path)
{
  if (std::ranges::all_of(labels.values, HoldsLabel<float>))
  {
    WriteImage({ labels.grid, std::vector<float>(labels.values.begin(), labels.values.end()) }, path);
  }
  else
  {
    Write(labels, path, ToItkLabels<Image<double, 2>>, ToItkLabels<Image<double, 3>>);
  }
}

void
WriteField(const Raster & field, const Path & path)
{
  Write(field, path, ToItkImage<FieldImage<2>>, ToItkImage<FieldImage<3>>);
}

Option
FormatOption(ImageFormat & format)
{
  return ChoiceOption("format",
                      "The images' format; auto is nii for 3D and nrrd for 2D",
                      format,
                      { "auto", "nii", "nii.gz", "nrrd", "mha" });
}

std::string
ChooseEnding(ImageFormat format, const Grid & grid)
{
  return format == ImageFormat::Auto ? DefaultEnding(grid) : '.' + FormatOption(format).get();
}
} // namespace itk::lot
