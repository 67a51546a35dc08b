#ifndef itkTransport_Bridge_h
#define itkTransport_Bridge_h

#include "LinearOptimalTransportExport.h"
#include "itkImage.h"
#include "itkTransport/Raster.h"
#include "itkVector.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
template <unsigned int VDimension>
using FieldImage = Image<itk::Vector<float, VDimension>, VDimension>;

/** Components counts the values in a pixel, which is one for a scalar. */
template <typename TPixel>
constexpr std::size_t Components = 1;

template <typename TValue, unsigned int VLength>
constexpr std::size_t Components<itk::Vector<TValue, VLength>> = VLength;

/** Returns the grid of the largest possible region, whatever index that starts at. */
template <unsigned int VDimension>
Grid
ToGrid(const ImageBase<VDimension> & image)
{
  static_assert(VDimension == 2 || VDimension == 3, "Transport serves 2D and 3D images.");
  const auto & region = image.GetLargestPossibleRegion();
  const auto   origin = image.template TransformIndexToPhysicalPoint<double>(region.GetIndex());
  Grid         grid;
  grid.dimension = VDimension;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    grid.size[axis] = region.GetSize(axis);
    grid.spacing[axis] = image.GetSpacing()[axis];
    grid.origin[axis] = origin[axis];
    std::copy_n(image.GetDirection()[axis], VDimension, grid.direction[axis].begin());
  }
  return grid;
}

template <unsigned int VDimension>
void
SetGrid(ImageBase<VDimension> & image, const Grid & grid)
{
  if (grid.dimension != VDimension)
  {
    itkGenericExceptionMacro(<< "the data is " << grid.dimension << "D, but the image type is " << VDimension << "D");
  }
  Size<VDimension>                              size;
  typename ImageBase<VDimension>::DirectionType direction;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    size[axis] = grid.size[axis];
    std::copy_n(grid.direction[axis].begin(), VDimension, direction[axis]);
  }
  image.SetLargestPossibleRegion(size);
  image.SetSpacing(grid.spacing.data());
  image.SetOrigin(grid.origin.data());
  image.SetDirection(direction);
}

/** Turns interleaved components into one plane for each. */
template <typename TValue>
std::vector<float>
ToPlanes(const TValue * values, std::size_t voxels, std::size_t components)
{
  std::vector<float> planes(voxels * components);
  for (std::size_t component = 0; component < components; ++component)
  {
    for (std::size_t voxel = 0; voxel < voxels; ++voxel)
    {
      planes[component * voxels + voxel] = static_cast<float>(values[voxel * components + component]);
    }
  }
  return planes;
}

template <typename TPixel, unsigned int VDimension>
Raster
ToRaster(const Image<TPixel, VDimension> & image)
{
  if (image.GetBufferPointer() == nullptr || image.GetBufferedRegion() != image.GetLargestPossibleRegion())
  {
    itkGenericExceptionMacro(<< "transport needs the whole image in memory; update its largest possible region");
  }
  using ValueType = typename NumericTraits<TPixel>::ValueType;
  const auto * values = reinterpret_cast<const ValueType *>(image.GetBufferPointer());
  return { ToGrid(image), ToPlanes(values, image.GetBufferedRegion().GetNumberOfPixels(), Components<TPixel>) };
}

/** Allocates the image's largest possible region, and fills it. Integer pixels are rounded and clamped. */
template <typename TPixel, unsigned int VDimension>
void
Fill(Image<TPixel, VDimension> & image, const std::vector<float> & planes)
{
  using ValueType = typename NumericTraits<TPixel>::ValueType;
  constexpr std::size_t components = Components<TPixel>;
  image.SetBufferedRegion(image.GetLargestPossibleRegion());
  image.Allocate();
  auto *            values = reinterpret_cast<ValueType *>(image.GetBufferPointer());
  const std::size_t voxels = planes.size() / components;
  for (std::size_t voxel = 0; voxel < voxels; ++voxel)
  {
    for (std::size_t component = 0; component < components; ++component)
    {
      double value = planes[component * voxels + voxel];
      if constexpr (std::is_integral_v<ValueType>)
      {
        using Limits = std::numeric_limits<ValueType>;
        value =
          std::clamp<double>(std::round(value), Limits::min(), std::floor(std::nextafter(Limits::max() + 1.0, 0.0)));
      }
      *values++ = static_cast<ValueType>(value);
    }
  }
}

template <typename TImage>
typename TImage::Pointer
ToItkImage(const Raster & raster)
{
  auto image = TImage::New();
  SetGrid(*image, raster.grid);
  image->SetRequestedRegionToLargestPossibleRegion();
  Fill(*image, raster.values);
  return image;
}

/** Returns the grid of a 2D or 3D itk::Image, and throws for anything else. */
LinearOptimalTransport_EXPORT Grid
GridOfImage(const DataObject & image);
/** Copies a 2D or 3D itk::Image of any built-in scalar type, and throws for anything else. */
LinearOptimalTransport_EXPORT Raster
RasterOfImage(const DataObject & image);

/** Returns an image of growth or of new mass, and throws if it is empty because the transport was balanced. */
LinearOptimalTransport_EXPORT Raster
RequireGrowth(Raster image);

inline std::string
ToSpaces(Indent indent)
{
  std::ostringstream spaces;
  spaces << indent;
  return spaces.str();
}
} // namespace itk::lot

#endif
