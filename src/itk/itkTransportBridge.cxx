#include "itkTransport/Bridge.h"

#include "base/Error.h"

namespace itk::lot
{
namespace
{
template <typename TImage>
bool
TryImage(const DataObject & object, Raster & raster)
{
  const auto * image = dynamic_cast<const TImage *>(&object);
  if (image != nullptr)
  {
    raster = ToRaster(*image);
  }
  return image != nullptr;
}

template <typename... TPixels>
bool
TryPixels(const DataObject & object, Raster & raster)
{
  return ((TryImage<Image<TPixels, 2>>(object, raster) || TryImage<Image<TPixels, 3>>(object, raster)) || ...);
}

[[noreturn]] void
Refuse(const DataObject & object)
{
  Fail("this ", object.GetNameOfClass(), " is not a 2D or 3D image of scalars");
}
} // namespace

Raster
RequireGrowth(Raster image)
{
  if (image.values.empty())
  {
    Fail("there is no growth, since the transport is balanced or has not run; set --reach and update");
  }
  return image;
}

Grid
GridOfImage(const DataObject & image)
{
  if (const auto * plane = dynamic_cast<const ImageBase<2> *>(&image))
  {
    return ToGrid(*plane);
  }
  if (const auto * volume = dynamic_cast<const ImageBase<3> *>(&image))
  {
    return ToGrid(*volume);
  }
  Refuse(image);
}

Raster
RasterOfImage(const DataObject & image)
{
  Raster raster;
  if (!TryPixels<float,
                 double,
                 unsigned char,
                 signed char,
                 char,
                 unsigned short,
                 short,
                 unsigned int,
                 int,
                 unsigned long,
                 long,
                 unsigned long long,
                 long long>(image, raster))
  {
    Refuse(image);
  }
  return raster;
}
} // namespace itk::lot
