#include "Patients.h"
#include "Pipeline.h"

#include "itkTransportDeviation.h"
#include "itkTransportMFAEstimator.h"

namespace itk::lot::test
{
namespace
{
TEST(DeviationObject, TakesAnImageOrACohort)
{
  const auto estimator = TransportMFAEstimator::New();
  estimator->SetCohort(ToItkCohort(MakeControls(19)));
  const Cohort patients{ MakePerson(100), MakePerson(101, 0.5) };
  const auto   deviation = TransportDeviation::New();
  deviation->SetModel(estimator->GetOutput());
  deviation->SetInput(ToItkCohort(patients));
  EXPECT_TRUE(FailsWith([&] { deviation->GetTable(); }, "Update()"));
  ExpectGoodCitizen(*deviation, [&] { deviation->KeepGoingOn(); }, "KeepGoing: 1");
  EXPECT_EQ(deviation->GetPValue(1), SignificanceLevel);
  EXPECT_TRUE(deviation->GetNotes().empty());
  const Raster z = deviation->GetRasters(1).z;

  deviation->SetInput(ToItkImage<Image<float, 2>>(patients[1].image->Load({})));
  deviation->Update();
  EXPECT_EQ(deviation->GetNumberOfResults(), 1U);
  EXPECT_EQ(deviation->GetRasters().z.values, z.values);
  EXPECT_NE(deviation->ComputeReport().find("Methods"), std::string::npos);
}
} // namespace
} // namespace itk::lot::test
