#include "Pipeline.h"

#include "io/images/ImageFile.h"

#include "itkTransportPairMap.h"

namespace itk::lot::test
{
namespace
{
class PairMap : public FolderTest
{
protected:
  /** The target lies 5 mm from the template, and has four times its total. */
  void
  SetPair(const Grid & grid, const std::string & templateUnit = {}, const std::string & targetUnit = {})
  {
    Raster target = Blob(grid, { 3, -4, 0 }, 5);
    for (float & value : target.values)
    {
      value *= 4;
    }
    const auto pair = TransportCohort::New();
    pair->AddScans({ { "a", HoldImage(Blob(grid, {}, 5), templateUnit) }, { "b", HoldImage(target, targetUnit) } });
    m_Map->SetCohort(pair);
  }

  double
  GrowthHalfway() const
  {
    const auto images = m_Map->ComputeGeodesic({ 0, 0.5 });
    return ToDensity(images->LoadRaster(1)).total / ToDensity(images->LoadRaster(0)).total;
  }

  const Grid                m_Plane = MakeGrid({ 30, 30, 1 }, { 2, 2, 1 });
  TransportPairMap::Pointer m_Map = TransportPairMap::New();
};

TEST_F(PairMap, KeepsItsResultsUnderTheGlobalReleaseFlag)
{
  SetPair(m_Plane);
  m_Map->SetOption("reach", "20");
  DataObject::GlobalReleaseDataFlagOn();
  EXPECT_NO_THROW({
    m_Map->Update();
    EXPECT_NEAR(GrowthHalfway(), 2, 0.1);
    EXPECT_LT(m_Map->ComputeRoundTripError(), 0.1);
    EXPECT_NE(m_Map->GetField2D()->GetBufferPointer(), nullptr);
  });
  DataObject::GlobalReleaseDataFlagOff();
}

TEST_F(PairMap, ServesBothDimensions)
{
  EXPECT_TRUE(FailsWith([&] { m_Map->GetDistance(); }, "no map yet"));
  for (const Grid & grid : { m_Plane, MakeGrid({ 30, 30, 24 }, { 2, 2, 2 }) })
  {
    SetPair(grid);
    m_Map->Update();
    EXPECT_EQ(m_Map->GetImageDimension(), grid.dimension);
    EXPECT_NEAR(m_Map->GetDistance(), 5, 0.03);
    EXPECT_NEAR(m_Map->GetTotalRatio(), 4, 1e-3);
    EXPECT_NEAR(GrowthHalfway(), 2, 1e-3);
  }
  m_Map->GetField3D()->DisconnectPipeline();
  EXPECT_LT(m_Map->ComputeRoundTripError(), 0.05);
  m_Map->WriteField(At("field.nrrd"));
  EXPECT_EQ(ReadField(At("field.nrrd")).values, ToRaster(*m_Map->GetField3D()).values);
  EXPECT_TRUE(FailsWith([&] { m_Map->GetField2D(); }, "not 2D"));
}

TEST_F(PairMap, IsAGoodCitizen)
{
  SetPair(m_Plane);
  ExpectGoodCitizen(*m_Map, [&] { m_Map->SetOption("blur", "2"); }, "blur: 2");
}

TEST_F(PairMap, SaysWhenTheTargetIsOutOfReach)
{
  m_Map->SetOption("reach", "4");
  SetPair(m_Plane);
  m_Map->Update();
  EXPECT_TRUE(m_Map->GetNotes().empty());

  const auto pair = TransportCohort::New();
  pair->AddScans(
    { { "a", HoldImage(Blob(m_Plane, { -18, 0, 0 }, 2)) }, { "b", HoldImage(Blob(m_Plane, { 18, 0, 0 }, 3)) } });
  m_Map->SetCohort(pair);
  m_Map->Update();
  EXPECT_EQ(m_Map->GetNotes().at(0).find("100.0% of the target lies out of"), 0U) << m_Map->GetNotes()[0];
}

TEST_F(PairMap, ComparesTotalsOnlyInOneUnit)
{
  for (const std::string unit : { "BQML", "" })
  {
    SetPair(m_Plane, "BQML", unit);
    m_Map->Update();
    EXPECT_NEAR(m_Map->GetTotalRatio(), 4, 1e-3);
    EXPECT_TRUE(m_Map->GetNotes().empty());
  }

  SetPair(m_Plane, "BQML", "GML");
  m_Map->Update();
  EXPECT_TRUE(std::isnan(m_Map->GetTotalRatio()));
  EXPECT_NE(m_Map->ComputeJsonSummary().find(R"("total_ratio":null)"), std::string::npos);
  EXPECT_NE(m_Map->GetNotes().at(0).find("BQML and the target's is GML"), std::string::npos);
  EXPECT_NEAR(GrowthHalfway(), 1, 1e-5);

  const auto preparation = TransportScanPreparation::New();
  preparation->SetReferenceRegion(ToItkImage<Image<float, 2>>(Paint(m_Plane, [](const Triple &) { return 1; })));
  m_Map->SetPreparation(preparation);
  m_Map->Update();
  EXPECT_NEAR(m_Map->GetTotalRatio(), 1, 1e-3);
}
} // namespace
} // namespace itk::lot::test
