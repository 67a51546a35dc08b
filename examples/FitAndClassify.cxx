// Fits a model to small and large blobs, synthesizes a large one, and classifies it.

#include "itkGaussianImageSource.h"
#include "itkTransportBayesianClassifier.h"
#include "itkTransportMFAEstimator.h"
#include "itkTransportMFASampleSource.h"

using ImageType = itk::Image<float, 2>;

int
main()
try
{
  // For files, cohort->Read("cohort.csv") does the same.
  const auto cohort = itk::TransportCohort::New();
  for (int row = 0; row < 20; ++row)
  {
    const bool isLarge = row % 2 == 1;
    const auto source = itk::GaussianImageSource<ImageType>::New();
    source->SetSigma(itk::FixedArray<double, 2>((isLarge ? 6 : 4) + 0.02 * row));
    source->SetMean(itk::FixedArray<double, 2>(std::array{ 30.0 + row % 5, 30.0 + row % 3 }));
    cohort->AddImage(source->GetOutput(), isLarge ? "large" : "small");
  }

  const auto estimator = itk::TransportMFAEstimator::New();
  estimator->SetCohort(cohort);

  const auto sampler = itk::TransportMFASampleSource<ImageType>::New();
  sampler->SetModel(estimator->GetOutput());
  sampler->SetLabel("large");

  const auto classifier = itk::TransportBayesianClassifier::New();
  classifier->SetModel(estimator->GetOutput());
  classifier->SetInput(sampler->GetOutput());
  classifier->Update();

  std::cout << estimator->GetOutput()->GetDescription() << "\nThe sample is " << classifier->GetLabel() << ".\n";
  return classifier->GetLabel() == "large" ? EXIT_SUCCESS : EXIT_FAILURE;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
