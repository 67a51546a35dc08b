#include "cohort/Cohort.h"

namespace itk::lot
{
namespace
{
class HeldImage : public ImageProvider
{
public:
  HeldImage(Raster image, std::string unit)
    : m_Image(std::move(image))
    , m_Unit(std::move(unit))
  {}

  ImageHeader
  GetHeader(const ReadOptions &) const override
  {
    return { m_Image.grid, m_Unit };
  }

  Raster
  Load(const ReadOptions &) const override
  {
    return m_Image;
  }

private:
  Raster      m_Image;
  std::string m_Unit;
};

class ImageAsItIs : public ImageProvider
{
public:
  explicit ImageAsItIs(std::shared_ptr<const ImageProvider> image)
    : m_Image(std::move(image))
  {}

  ImageHeader
  GetHeader(const ReadOptions &) const override
  {
    return { m_Image->GetHeader({}).grid };
  }

  Raster
  Load(const ReadOptions &) const override
  {
    return m_Image->Load({});
  }

  std::string
  GetPath() const override
  {
    return m_Image->GetPath();
  }

  std::string
  GetIdentity() const override
  {
    return m_Image->GetIdentity();
  }

private:
  std::shared_ptr<const ImageProvider> m_Image;
};
} // namespace

std::shared_ptr<const ImageProvider>
TakeAsItIs(std::shared_ptr<const ImageProvider> image)
{
  return std::make_shared<ImageAsItIs>(std::move(image));
}

std::shared_ptr<const ImageProvider>
HoldImage(Raster image, std::string unit)
{
  return std::make_shared<HeldImage>(std::move(image), std::move(unit));
}
} // namespace itk::lot
