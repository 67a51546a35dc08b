// Uses the two filters with nothing but ITKCommon, as a build with LinearOptimalTransport_FILTERS_ONLY must allow.
#include "itkOptimalTransportMapFilter.h"
#include "itkPushforwardImageFilter.h"

namespace
{
using ImageType = itk::Image<float, 2>;

ImageType::Pointer
MakeSquare(itk::IndexValueType left)
{
  auto image = ImageType::New();
  image->SetRegions(itk::Size<2>{ 16, 16 });
  image->Allocate(true);
  for (itk::IndexValueType pixel = 0; pixel < 16; ++pixel)
  {
    image->SetPixel({ left + pixel % 4, 6 + pixel / 4 }, 1);
  }
  return image;
}
} // namespace

int
main()
{
  try
  {
    const auto map = itk::OptimalTransportMapFilter<ImageType>::New();
    map->SetTemplateImage(MakeSquare(2));
    map->SetTargetImage(MakeSquare(7));
    const auto push = itk::PushforwardImageFilter<ImageType>::New();
    push->SetInput(map->GetTemplateImage());
    push->SetDisplacementField(map->GetOutput());
    push->Update();
    const bool isRight =
      std::abs(map->GetDistance() - 5) < 0.01 && std::abs(push->GetOutput()->GetPixel({ 8, 7 }) - 1) < 0.01;
    return isRight ? EXIT_SUCCESS : EXIT_FAILURE;
  }
  catch (const std::exception & error)
  {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
