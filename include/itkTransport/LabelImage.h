#ifndef itkTransport_LabelImage_h
#define itkTransport_LabelImage_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/Bridge.h"

namespace itk::lot
{
/** A LabelImage is a segmentation or an atlas. A raster's floats would merge labels above 2^24, which real atlases
 * have. */
struct LabelImage
{
  Grid                grid;
  std::vector<double> values;
};

/** Throws if a label is too large to have been kept apart from its neighbours. */
LinearOptimalTransport_EXPORT void
CheckLabelRange(const LabelImage & labels);

/** Takes the nearest voxel. The result is zero where the image is NaN, and beyond it. */
LinearOptimalTransport_EXPORT LabelImage
ResampleLabels(const LabelImage & image, const Grid & grid);

[[noreturn]] LinearOptimalTransport_EXPORT void
RefusePixelType(double label);

template <typename TPixel, unsigned int VDimension>
LabelImage
ToLabelImage(const Image<TPixel, VDimension> & image)
{
  if (image.GetBufferPointer() == nullptr || image.GetBufferedRegion() != image.GetLargestPossibleRegion())
  {
    itkGenericExceptionMacro(<< "the whole segmentation must be in memory; update its largest possible region");
  }
  const TPixel * first = image.GetBufferPointer();
  return { ToGrid(image), std::vector<double>(first, first + image.GetBufferedRegion().GetNumberOfPixels()) };
}

template <typename TPixel>
bool
HoldsLabel(double label)
{
  using Limits = std::numeric_limits<TPixel>;
  return label >= static_cast<double>(Limits::lowest()) && label <= static_cast<double>(Limits::max()) &&
         static_cast<double>(static_cast<TPixel>(label)) == label;
}

/** Allocates the image's largest possible region, and fills it. Throws if its pixels cannot hold a label. */
template <typename TPixel, unsigned int VDimension>
void
FillWithLabels(Image<TPixel, VDimension> & image, const std::vector<double> & labels)
{
  image.SetBufferedRegion(image.GetLargestPossibleRegion());
  image.Allocate();
  std::transform(labels.begin(), labels.end(), image.GetBufferPointer(), [](double label) {
    if (!std::is_same_v<TPixel, double> && !HoldsLabel<TPixel>(label))
    {
      RefusePixelType(label);
    }
    return static_cast<TPixel>(label);
  });
}

template <typename TImage>
typename TImage::Pointer
ToItkLabels(const LabelImage & labels)
{
  auto image = ToItkImage<TImage>({ labels.grid, {} });
  FillWithLabels(*image, labels.values);
  return image;
}
} // namespace itk::lot

#endif
