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
} // namespace

std::shared_ptr<const ImageProvider>
HoldImage(Raster image, std::string unit)
{
  return std::make_shared<HeldImage>(std::move(image), std::move(unit));
}
} // namespace itk::lot
