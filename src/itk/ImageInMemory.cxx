#include "itk/ImageInMemory.h"

#include "base/Error.h"
#include "io/pet/FrameWeights.h"

#include "itkProcessObject.h"

namespace itk::lot
{
namespace
{
struct ImageInMemory : ImageProvider
{
  explicit ImageInMemory(const DataObject * kept)
    : image(kept)
  {}

  ImageHeader
  GetHeader(const ReadOptions & options) const override
  {
    RequireNoAcquisition(options);
    return { GridOfImage(*image) };
  }

  Raster
  Load(const ReadOptions & options) const override
  {
    RequireNoAcquisition(options);
    return RasterOfImage(*image);
  }

  DataObject::ConstPointer image;
};
} // namespace

std::shared_ptr<const ImageProvider>
KeepImage(const DataObject * image)
{
  if (image == nullptr)
  {
    Fail("the image is null");
  }
  if (auto * output = const_cast<DataObject *>(image); output->GetSource())
  {
    output->UpdateOutputInformation();
    output->SetRequestedRegionToLargestPossibleRegion();
    output->Update();
  }
  GridOfImage(*image);
  return std::make_shared<ImageInMemory>(image);
}

ModifiedTimeType
GetMTime(const std::shared_ptr<const ImageProvider> & provider)
{
  const auto * kept = dynamic_cast<const ImageInMemory *>(provider.get());
  return kept != nullptr ? kept->image->GetMTime() : 0;
}

TransportCohort::ConstPointer
AsCohort(const DataObject * input)
{
  if (const auto * cohort = dynamic_cast<const TransportCohort *>(input))
  {
    return cohort;
  }
  const auto single = TransportCohort::New();
  single->AddImage(input);
  return single;
}
} // namespace itk::lot
