#include "model/Cohort.h"

namespace itk::lot
{
namespace
{
class HeldImage : public ImageProvider
{
public:
  explicit HeldImage(Raster image)
    : m_Image(std::move(image))
  {}

  ImageHeader
  GetHeader(const ReadOptions &) const override
  {
    return { m_Image.grid };
  }

  Raster
  Load(const ReadOptions &) const override
  {
    return m_Image;
  }

private:
  Raster m_Image;
};
} // namespace

std::shared_ptr<const ImageProvider>
HoldImage(Raster image)
{
  return std::make_shared<HeldImage>(std::move(image));
}
} // namespace itk::lot
