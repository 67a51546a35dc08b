#include "Pipeline.h"

#include "itkTransportBayesianClassifier.h"
#include "itkTransportCrossValidator.h"
#include "itkTransportGroupComparison.h"
#include "itkTransportMFAEstimator.h"
#include "itkTransportMFAModelReader.h"
#include "itkTransportMFAModelWriter.h"
#include "itkTransportMFASampleSource.h"

namespace itk::lot::test
{
namespace
{
using Plane = Image<float, 2>;

class ModelObjects : public FolderTest
{
protected:
  ModelObjects()
  {
    m_Estimator->SetCohort(m_Cohort);
  }

  TransportCohort::Pointer       m_Cohort = ToItkCohort(MakeBars(24, 1));
  TransportMFAEstimator::Pointer m_Estimator = TransportMFAEstimator::New();
};

TEST_F(ModelObjects, ChainFromCohortToPosteriors)
{
  const auto writer = TransportMFAModelWriter::New();
  writer->SetModel(m_Estimator->GetOutput());
  writer->SetFileName(At("model.h5"));
  writer->Update();
  const auto reader = TransportMFAModelReader::New();
  reader->SetFileName(At("model.h5"));
  const auto source = TransportMFASampleSource<Image<short, 2>>::New();
  source->SetModel(reader->GetOutput());
  const auto classifier = TransportBayesianClassifier::New();
  classifier->SetModel(reader->GetOutput());
  classifier->SetInput(source->GetOutput());
  for (const std::string label : { "tall", "wide" })
  {
    source->SetLabel(label);
    classifier->Update();
    EXPECT_EQ(classifier->GetLabel(), label);
    EXPECT_NEAR(classifier->GetPosteriors().at(0) + classifier->GetPosteriors().at(1), 1, 1e-12);
  }
  EXPECT_EQ(reader->GetOutput()->GetPriors(), (std::vector{ 0.5, 0.5 }));
}

TEST_F(ModelObjects, EstimatorIsAGoodCitizen)
{
  const auto image = m_Cohort->LoadImage<Plane>(0);
  m_Cohort->AddImage(image, "tall");
  m_Estimator->SetNumberOfComponents(3);
  ExpectGoodCitizen(*m_Estimator, [&] { image->Modified(); }, "components: 3");
  EXPECT_EQ(m_Estimator->GetOutput()->GetNumberOfComponents(1), 3U);
}

TEST_F(ModelObjects, ClassifierIsAGoodCitizen)
{
  const auto heldOut = ToItkCohort(MakeBars(10, 2));
  const auto classifier = TransportBayesianClassifier::New();
  classifier->SetModel(m_Estimator->GetOutput());
  classifier->SetInput(heldOut);
  ExpectGoodCitizen(*classifier, [&] { m_Estimator->SetRule("tangent"); }, "NumberOfResults: 10");
  for (unsigned int row = 0; row < 10; ++row)
  {
    EXPECT_EQ(classifier->GetLabel(row), heldOut->GetLabel(row));
  }
}

TEST_F(ModelObjects, SampleSourceIsAGoodCitizen)
{
  const auto source = TransportMFASampleSource<Plane>::New();
  source->SetModel(m_Estimator->GetOutput());
  ExpectGoodCitizen(*source, [&] { source->SetSeed(7); }, "seed: 7");
  const auto valuesOf = [&](unsigned int number) {
    source->SetSampleNumber(number);
    source->Update();
    return ToRaster(*source->GetOutput()).values;
  };
  const auto first = valuesOf(0);
  EXPECT_NE(valuesOf(1), first);
  EXPECT_EQ(valuesOf(0), first);
}

TEST_F(ModelObjects, StudiesAreGoodCitizens)
{
  const auto preparation = TransportScanPreparation::New();
  const auto validator = TransportCrossValidator::New();
  validator->SetCohort(m_Cohort);
  validator->SetPreparation(preparation);
  validator->SetNumberOfFolds(2);
  ExpectGoodCitizen(*validator, [&] { preparation->SetSmoothing(1); }, "folds: 2");
  EXPECT_EQ(validator->GetMetric("accuracy").at(0), 1);

  const auto comparison = TransportGroupComparison::New();
  comparison->SetCohort(preparation->Prepare(m_Cohort));
  comparison->SetVariable("label");
  ExpectGoodCitizen(*comparison, [&] { comparison->SetContrast("tall", "wide"); }, "by: label");
  EXPECT_EQ(comparison->GetResult().effect, "tall minus wide");
}

TEST_F(ModelObjects, NameBadInput)
{
  EXPECT_TRUE(FailsWith([&] { m_Estimator->GetOutput()->GetLabels(); }, "the model is empty"));
  const auto source = TransportMFASampleSource<Image<float, 3>>::New();
  source->SetModel(m_Estimator->GetOutput());
  EXPECT_TRUE(FailsWith([&] { source->Update(); }, "is 2D"));
  EXPECT_TRUE(FailsWith([&] { m_Estimator->GetOutput()->GetTemplate(2); }, "no plane 2"));
  m_Estimator->SetNumberOfComponents(5000);
  EXPECT_TRUE(FailsWith([&] { m_Estimator->Update(); }, "components must be"));
}
} // namespace
} // namespace itk::lot::test
