// Times the C++ interface, and prints one "name seconds" line for each feature. benchmark.py runs it beside the others.

#include "base/VectorKernels.h"
#include "transport/smooth/GaussianSum.h"

#include "itkLOTEmbeddingFilter.h"
#include "itkOptimalTransportMapFilter.h"
#include "itkPushforwardImageFilter.h"
#include "itkTransportBayesianClassifier.h"
#include "itkTransportCrossValidator.h"
#include "itkTransportGroupComparison.h"
#include "itkTransportMFAEstimator.h"
#include "itkTransportMFAModelReader.h"
#include "itkTransportVariationImageFilter.h"

#include <hwy/targets.h>

#include <chrono>

namespace itk::lot
{
namespace
{
/** The best of the runs that fit in a second. */
void
Time(const std::string & name, const std::function<void()> & work, double items = 1)
{
  double best = INFINITY;
  for (double spent = 0; spent < 1;)
  {
    const auto start = std::chrono::steady_clock::now();
    work();
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    best = std::min(best, seconds);
    spent += seconds;
  }
  std::cout << name << ' ' << best / items << std::endl;
}

void
Time(const std::string & name, ProcessObject * filter)
{
  Time(name, [filter] {
    filter->Modified();
    filter->Update();
  });
}

template <typename TImage>
void
TimePair(const TransportCohort & pair)
{
  const auto map = OptimalTransportMapFilter<TImage>::New();
  map->SetTemplateImage(pair.LoadImage<TImage>(0));
  map->SetTargetImage(pair.LoadImage<TImage>(1));
  Time("map", map);
  const auto push = PushforwardImageFilter<TImage>::New();
  push->SetInput(map->GetTemplateImage());
  push->SetDisplacementField(map->GetOutput());
  Time("push", push);
}

template <typename TImage>
void
TimeEmbedding(const TransportCohort * cohort, const std::string & reference)
{
  const auto file = TransportCohort::New();
  file->AddFile(reference);
  const auto images = TransportCohort::New();
  for (unsigned int row = 0; row < cohort->GetNumberOfRows(); ++row)
  {
    images->AddImage(cohort->LoadImage<TImage>(row));
  }
  const auto embed = LOTEmbeddingFilter<TImage>::New();
  embed->SetCohort(images);
  embed->SetTemplateImage(file->LoadImage<TImage>(0));
  Time("embed", embed);
}

template <typename TImage>
void
TimeModel(const TransportCohort * cohort, const std::string & path)
{
  const auto estimator = TransportMFAEstimator::New();
  estimator->SetCohort(cohort);
  Time("fit", estimator);
  const auto reader = TransportMFAModelReader::New();
  reader->SetFileName(path);
  Time("load", reader);
  const TransportMFAModel * model = reader->GetOutput();
  const auto                classifier = TransportBayesianClassifier::New();
  classifier->SetModel(model);
  classifier->SetInput(cohort);
  Time("classify", classifier);
  Time("sample-20", [model] {
    for (unsigned int number = 0; number < 20; ++number)
    {
      model->DecodeImage(model->Draw(number));
    }
  });
  const auto varier = TransportVariationImageFilter<TImage>::New();
  varier->SetModel(model);
  varier->SetInput(cohort->LoadImage<TImage>(0));
  Time("vary-20", [&varier] {
    for (unsigned int number = 0; number < 20; ++number)
    {
      varier->SetVariationNumber(number);
      varier->Update();
    }
  });
  const auto validator = TransportCrossValidator::New();
  validator->SetCohort(cohort);
  Time("evaluate", validator);
  const auto comparison = TransportGroupComparison::New();
  comparison->SetCohort(cohort);
  comparison->SetVariable("label");
  Time("compare", comparison);
}

/** The Gaussian sum with each instruction set, beside what its arithmetic alone and its traffic alone would take. */
void
TimeKernel()
{
  constexpr std::size_t side = 96;
  constexpr std::size_t voxels = side * side * side;
  const Shape           shape{ side, side, side };
  WideBuffer            input;
  WideBuffer            output;
  input.Resize(voxels);
  std::fill_n(input.Data().mantissa, voxels, 1.5F);
  std::fill_n(input.Data().exponent, voxels, 0);
  const GaussianSum sum({ 1, 1, 1 }, side);
  for (const auto target : hwy::SupportedAndGeneratedTargets())
  {
    hwy::SetSupportedTargetsForTest(target);
    Time(std::string("sum-") + hwy::TargetName(target), [&] { sum.Apply(input, shape, output, shape, {}); }, voxels);
  }
  hwy::SetSupportedTargetsForTest(0);

  // Seven terms matter along each axis. A product that fits the cache runs at the processor's peak.
  constexpr std::size_t    order = 48;
  const std::vector<float> factor(order * order, 1);
  std::vector<float>       product(factor.size());
  const auto               multiply = [&] {
    MultiplyMatrices(
      { factor.data(), order }, { factor.data(), order }, { product.data(), order }, order, order, order);
  };
  Time("21-multiply-adds", multiply, order * order * order / 21.0);

  // The sum goes over memory once for x and y, and again for z.
  const auto copy = [](const WideBuffer & from, WideBuffer & to) {
    std::copy_n(from.Data().mantissa, voxels, to.Data().mantissa);
    std::copy_n(from.Data().exponent, voxels, to.Data().exponent);
  };
  Time("2-copies", [&] { copy(input, output); }, voxels / 2.0);
}
} // namespace
} // namespace itk::lot

int
main(int argc, char ** argv)
try
{
  using namespace itk::lot;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 3)
  {
    TimeKernel();
    return EXIT_SUCCESS;
  }
  const auto cohort = itk::TransportCohort::New();
  cohort->Read(words[1]);
  const bool isVolume = cohort->GetImageDimension() == 3;
  if (words[0] == "pair")
  {
    cohort->Read(words[2]);
    (isVolume ? TimePair<itk::Image<float, 3>> : TimePair<itk::Image<float, 2>>)(*cohort);
  }
  else if (words[0] == "embed")
  {
    (isVolume ? TimeEmbedding<itk::Image<float, 3>> : TimeEmbedding<itk::Image<float, 2>>)(cohort, words[2]);
  }
  else
  {
    (isVolume ? TimeModel<itk::Image<float, 3>> : TimeModel<itk::Image<float, 2>>)(cohort, words[2]);
  }
  return EXIT_SUCCESS;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
