#include "Pipeline.h"
#include "Scores.h"

#include "itkTransportMFAEstimator.h"
#include "itkTransportPredictor.h"

namespace itk::lot::test
{
namespace
{
TEST(Predictor, TakesACohortThatHasNoTable)
{
  const Cohort        scans = MakeScoredBars(20, 1);
  const auto          cohort = ToItkCohort(scans);
  std::vector<double> scores;
  for (unsigned int row = 0; row < scans.size(); ++row)
  {
    scores.push_back(std::stod(scans[row].covariates.at("score")));
    cohort->SetCovariate(row, "Site", scans[row].covariates.at("site"));
  }
  EXPECT_TRUE(FailsWith([&] { cohort->SetNumbers("score", { 1, 2 }); }, "20 rows"));
  scores.back() = NAN;
  cohort->SetNumbers("score", scores);
  const auto estimator = TransportMFAEstimator::New();
  estimator->SetCohort(cohort);
  estimator->SetOption("outcome", "score");
  estimator->SetOption("adjust", "site");

  const auto predictor = TransportPredictor::New();
  predictor->SetModel(estimator->GetOutput());
  predictor->SetInput(cohort);
  EXPECT_TRUE(FailsWith([&] { predictor->GetTable(); }, "Update()"));
  ExpectGoodCitizen(*predictor, [&] { predictor->KeepGoingOn(); }, "NumberOfResults: 20");
  EXPECT_EQ(predictor->GetModel()->GetOutcome(), "score");
  EXPECT_EQ(predictor->GetModel()->GetAdjustedColumns(), std::vector<std::string>{ "site" });
  EXPECT_LT(predictor->GetInterval(2).at(0), scores[2]);
  EXPECT_GT(predictor->GetInterval(2).at(1), scores[2]);
  EXPECT_NEAR(predictor->GetPrediction(2), scores[2], 2);
}
} // namespace
} // namespace itk::lot::test
