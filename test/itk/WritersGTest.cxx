#include "Pipeline.h"

#include "io/images/ImageFile.h"

#include "itkLOTEmbeddingFilter.h"
#include "itkTransportBayesianClassifier.h"
#include "itkTransportCohortWriter.h"
#include "itkTransportCrossValidator.h"
#include "itkTransportGroupComparison.h"
#include "itkTransportMFAEstimator.h"
#include "itkTransportMFASampleWriter.h"

namespace itk::lot::test
{
namespace
{
class Writers : public FolderTest
{
protected:
  bool
  Holds(const std::string & file, const std::string & text) const
  {
    return ReadBytes(At(file)).contains(text);
  }

  TransportCohort::Pointer m_Cohort = ToItkCohort(MakeBars(16, 1));
};

TEST_F(Writers, StudiesWriteTheirJson)
{
  const auto validator = TransportCrossValidator::New();
  validator->SetCohort(m_Cohort);
  validator->SetNumberOfFolds(2);
  validator->Update();
  validator->Write(At("evaluation"));
  EXPECT_TRUE(Holds("evaluation/metrics.json", R"("scans": 16)"));

  const auto comparison = TransportGroupComparison::New();
  comparison->SetCohort(m_Cohort);
  comparison->SetVariable("label");
  comparison->SetContrast("tall", "wide");
  comparison->Update();
  comparison->Write(At("comparison"));
  EXPECT_TRUE(Holds("comparison/comparison.json", R"("effect": "tall minus wide")"));
}

TEST_F(Writers, AnEmbeddingWritesItsFields)
{
  const auto filter = LOTEmbeddingFilter<Image<float, 2>>::New();
  filter->SetCohort(m_Cohort);
  EXPECT_TRUE(FailsWith([&] { filter->Write(At("embedding")); }, "been updated"));
  filter->Update();
  filter->Write(At("embedding"));
  EXPECT_EQ(ReadField(At("embedding/fields/0003.nrrd")).values, ToRaster(*filter->GetEmbedding(3)).values);
  EXPECT_TRUE(Holds("embedding/embedding.csv", "image 3,wide,fields/0003.nrrd"));
}

TEST_F(Writers, ChainFromAnEstimator)
{
  const auto estimator = TransportMFAEstimator::New();
  estimator->SetCohort(m_Cohort);
  TransportMFAModel * model = estimator->GetOutput();
  const auto          samples = TransportMFASampleWriter::New();
  samples->SetModel(model);
  samples->SetFolderName(At("drawn"));
  samples->SetOption("seed", "3");
  samples->UseRandomSamples(2, "wide");
  samples->Update();
  EXPECT_EQ(ReadImage(At("drawn/sample-0001.nrrd")).values, model->Decode(model->Draw(1, "wide", { 3 })).image.values);
  EXPECT_TRUE(FailsWith([&] { samples->Update(); }, "drawn"));

  const auto drawn = TransportCohort::New();
  drawn->Read(At("drawn"));
  WriteText(At("codes.csv"), model->EncodeAsTable(drawn));
  samples->UseCodeTable(At("codes.csv"));
  samples->SetFolderName(At("decoded"));
  samples->Update();
  EXPECT_TRUE(Holds("decoded/cohort.csv", "sample-0001.nrrd,wide"));

  const auto classifier = TransportBayesianClassifier::New();
  classifier->SetModel(model);
  classifier->SetInput(drawn);
  classifier->Update();
  classifier->WriteExplanations(At("why"));
  EXPECT_TRUE(Holds("why/explanations.csv", "sample-0001.nrrd,wide,tall,0001-scan.nrrd"));
  EXPECT_TRUE(classifier->GetPosteriorTable().contains("\nwide,"));
}

TEST_F(Writers, APreparedCohortNeedsNoModel)
{
  const auto preparation = TransportScanPreparation::New();
  preparation->SetSmoothing(3);
  m_Cohort->SetCovariate(1, "age", "71");
  const auto prepared = preparation->Prepare(m_Cohort);
  const auto writer = TransportCohortWriter::New();
  writer->SetCohort(prepared);
  writer->SetFolderName(At("ready"));
  writer->Update();
  EXPECT_EQ(ReadImage(At("ready/scan-0001.nrrd")).values, prepared->LoadRaster(1).values);
  EXPECT_TRUE(Holds("ready/cohort.csv", "scan-0001.nrrd,wide,,image 1,71"));
}
} // namespace
} // namespace itk::lot::test
