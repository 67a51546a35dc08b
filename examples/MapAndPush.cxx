// Maps one blob onto another, and finds the image halfway between them.

#include "itkGaussianImageSource.h"
#include "itkOptimalTransportMapFilter.h"
#include "itkPushforwardImageFilter.h"

using ImageType = itk::Image<float, 2>;

int
main()
try
{
  const auto makeBlob = [](double x) {
    auto source = itk::GaussianImageSource<ImageType>::New();
    source->SetSigma(itk::FixedArray<double, 2>(4.0));
    source->SetMean(itk::FixedArray<double, 2>(std::array{ x, 32.0 }));
    return source;
  };
  const auto left = makeBlob(22);
  const auto right = makeBlob(42);

  const auto map = itk::OptimalTransportMapFilter<ImageType>::New();
  map->SetTemplateImage(left->GetOutput());
  map->SetTargetImage(right->GetOutput());

  const auto push = itk::PushforwardImageFilter<ImageType>::New();
  push->SetInput(left->GetOutput());
  push->SetDisplacementField(map->GetOutput());
  push->SetTime(0.5);
  push->Update();

  const float peak = push->GetOutput()->GetPixel({ 32, 32 });
  std::cout << "The blobs are " << map->GetDistance() << " apart. Halfway, the value is " << peak << ".\n";
  return std::abs(map->GetDistance() - 20) < 0.1 && peak > 250 ? EXIT_SUCCESS : EXIT_FAILURE;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
