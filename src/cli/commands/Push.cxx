#include "Command.h"
#include "Progress.h"

#include "itkPushforwardImageFilter.h"
#include "itkTransport/ImageFiles.h"
#include "itkTransport/OptionKinds.h"

namespace itk::lot::cli
{
namespace
{
class PushCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("IMAGE", m_Image, "The image to move");
    arguments.Require("FIELD", m_Field, "A displacement field on its grid");
    arguments.Require("-o,--output", m_Output, "The image to write");
    arguments.Allow({ NumberOption("time", "How far to go: 0 gives the image, 1 the target", m_Time, -100.0, 100.0) });
    arguments.Allow("--growth", m_Growth, "An image of the factor on each voxel before it moves");
    arguments.Allow("--new", m_NewMass, "An image of the mass to add afterwards");
    arguments.Allow("--like", m_Like, "An image whose grid the output takes");
    arguments.Allow("--labels", m_IsSegmentation, "Take the image for a segmentation, and move its labels");
    arguments.Allow(lot::Declare(m_Read));
    arguments.Allow({ FindOption(lot::Declare(m_Table), "series") });
  }

  void
  Run() override
  {
    CheckImageFormat(m_Output);
    CheckOutputFile(m_Output, { m_Image, m_Field, m_Like, m_Growth, m_NewMass });
    if (m_IsSegmentation)
    {
      const LabelImage labels = ReadLabels(m_Image, m_Read, m_Table.series);
      WithDimension(labels.grid.dimension, [&](auto dimension) {
        WriteLabels(ToLabelImage(*Push(ToItkLabels<Image<double, dimension>>(labels))), m_Output);
      });
    }
    else
    {
      const Raster image = ReadImage(m_Image, m_Read, m_Table.series);
      WithDimension(image.grid.dimension, [&](auto dimension) {
        WriteImage(ToRaster(*Push(ToItkImage<Image<float, dimension>>(image))), m_Output);
      });
    }
  }

private:
  template <typename TImage>
  SmartPointer<TImage>
  Push(const SmartPointer<TImage> & image) const
  {
    using FieldType = FieldImage<TImage::ImageDimension>;
    const auto filter = PushforwardImageFilter<TImage, FieldType, TImage>::New();
    filter->SetInput(image);
    filter->SetDisplacementField(Convert<FieldType>(ReadField(m_Field), m_Field));
    if (!m_Like.empty())
    {
      // Only its grid is used, which any frame has.
      filter->SetReferenceImage(
        Convert<TImage>(ReadImage(m_Like, { { 1, 1 }, m_Read.channel }, m_Table.series), m_Like));
    }
    using ScalarImageType = Image<float, TImage::ImageDimension>;
    if (!m_Growth.empty())
    {
      filter->SetGrowthImage(Convert<ScalarImageType>(ReadImage(m_Growth), m_Growth));
    }
    if (!m_NewMass.empty())
    {
      filter->SetNewMassImage(Convert<ScalarImageType>(ReadImage(m_NewMass), m_NewMass));
    }
    filter->SetTime(m_Time);
    filter->SetMoveLabels(m_IsSegmentation);
    Concerning(Text(m_Image, " along ", m_Field), [&] { UpdateWithProgress(*filter, "Pushing"); });
    return filter->GetOutput();
  }

  template <typename TImage>
  typename TImage::Pointer
  Convert(const Raster & raster, const std::string & path) const
  {
    if (raster.grid.dimension != TImage::ImageDimension)
    {
      Fail(path, " is ", raster.grid.dimension, "D, but ", m_Image, " is ", TImage::ImageDimension, "D");
    }
    return ToItkImage<TImage>(raster);
  }

  std::string  m_Image;
  std::string  m_Field;
  std::string  m_Output;
  std::string  m_Like;
  std::string  m_Growth;
  std::string  m_NewMass;
  double       m_Time{ 1 };
  bool         m_IsSegmentation{};
  ReadOptions  m_Read;
  TableOptions m_Table;
};
} // namespace

std::unique_ptr<Command>
MakePushCommand()
{
  return std::make_unique<PushCommand>();
}
} // namespace itk::lot::cli
