#include "Pipeline.h"

#include "base/VectorKernels.h"

#include "itkDisplacementFieldTransform.h"
#include "itkLOTEmbeddingFilter.h"
#include "itkOptimalTransportMapFilter.h"
#include "itkPushforwardImageFilter.h"

namespace itk::lot::test
{
namespace
{
using Plane = Image<float, 2>;
using Volume = Image<float, 3>;

Plane::Pointer
MakeBlob(double x)
{
  return ToItkImage<Plane>(Blob(MakeGrid({ 40, 30, 1 }), { x, 0, 0 }, 3));
}

/** The same voxels in the same places, indexed from elsewhere. */
template <typename TImage>
void
StartAt(TImage & image, const typename TImage::IndexType & start)
{
  image.SetOrigin(image.template TransformIndexToPhysicalPoint<double>(typename TImage::IndexType{} +
                                                                       (typename TImage::IndexType{} - start)));
  image.SetRegions(typename TImage::RegionType(start, image.GetLargestPossibleRegion().GetSize()));
}

TEST(OptimalTransportMapFilter, KnowsItsRoundTripAfterDataIsReleased)
{
  const auto makeFilter = [] {
    auto filter = OptimalTransportMapFilter<Plane>::New();
    filter->SetTemplateImage(MakeBlob(-2));
    filter->SetTargetImage(MakeBlob(2.5));
    return filter;
  };
  const auto consume = [](auto & filter) {
    const auto push = PushforwardImageFilter<Plane>::New();
    push->SetInput(MakeBlob(-2));
    push->SetDisplacementField(filter.GetOutput());
    push->Update();
    EXPECT_EQ(filter.GetOutput()->GetBufferPointer(), nullptr);
  };
  const auto kept = makeFilter();
  kept->Update();
  const double expected = kept->ComputeRoundTripError();
  ASSERT_GT(expected, 0);

  const auto early = makeFilter();
  early->ReleaseDataFlagOn();
  consume(*early);
  EXPECT_EQ(early->ComputeRoundTripError(), expected);

  kept->ReleaseDataFlagOn();
  consume(*kept);
  EXPECT_EQ(kept->ComputeRoundTripError(), expected);

  const auto target = MakeBlob(2.5);
  const auto releasing = makeFilter();
  target->ReleaseDataFlagOn();
  releasing->SetTargetImage(target);
  releasing->Update();
  EXPECT_EQ(target->GetBufferPointer(), nullptr);
  EXPECT_EQ(releasing->ComputeRoundTripError(), expected);
}

TEST(LOTEmbeddingFilter, TurnsVectorsBackIntoImages)
{
  for (const double reach : { NoReach, 8.0 })
  {
    const auto filter = LOTEmbeddingFilter<Plane>::New();
    filter->SetTemplateImage(MakeBlob(-1));
    filter->SetReach(reach);
    EXPECT_EQ(filter->GetEmbeddingLength(), (reach == NoReach ? 2U : 3U) * 40 * 30);
    filter->AddImage(MakeBlob(2));
    filter->Update();
    const Raster image = filter->ComputeImages(filter->GetEmbeddingMatrix())->LoadRaster(0);
    EXPECT_LT(MassDifference(ToDensity(image), ToDensity(ToRaster(*MakeBlob(2)))), 0.05);
    EXPECT_THROW(filter->ComputeImages(MakeBlob(0)), ExceptionObject);
  }
}

TEST(OptimalTransportMapFilter, MovesPointsAsADisplacementFieldTransform)
{
  const Grid grid = MakeGrid({ 40, 30, 24 }, { 1, 1.5, 2 }, Rotation(2.2, 3));
  const auto from = ToItkImage<Volume>(Blob(grid, { -2, 1, 0 }, 4));
  const auto to = ToItkImage<Volume>(Blob(grid, { 2, -1, 3 }, 5));
  StartAt(*from, { 5, -7, 100 });
  const auto filter = OptimalTransportMapFilter<Volume, Image<itk::Vector<double, 3>, 3>>::New();
  filter->SetTemplateImage(from);
  filter->SetTargetImage(to);
  filter->Update();
  EXPECT_EQ(filter->GetOutput()->GetBufferedRegion(), from->GetBufferedRegion());
  EXPECT_NEAR(filter->GetSquaredDistance(), 16 + 4 + 9 + 3, 0.2);
  EXPECT_LT(filter->ComputeRoundTripError(), 0.04);

  const auto transform = DisplacementFieldTransform<double, 3>::New();
  transform->SetDisplacementField(filter->GetOutput());
  const auto moved = transform->TransformPoint(Point<double, 3>(Triple{ 2, 1, -4 }));
  EXPECT_LT(moved.EuclideanDistanceTo(Point<double, 3>(Triple{ 7, -1, -2 })), 0.1);
}

TEST(OptimalTransportMapFilter, FeedsItsGrowthAndNewMassToThePushforward)
{
  const auto map = OptimalTransportMapFilter<Plane>::New();
  Raster     target = Blob(MakeGrid({ 110, 30, 1 }), { 1, 0, 0 }, 3);
  AddScaled(target.values.data(), 2, Blob(target.grid, { 40, 0, 0 }, 3).values.data(), target.values.size());
  map->SetTemplateImage(MakeBlob(0));
  map->SetTargetImage(ToItkImage<Plane>(target));
  map->SetReach(6);
  map->UseTotalOn();
  const auto push = PushforwardImageFilter<Plane>::New();
  push->SetInput(map->GetTemplateImage());
  push->SetDisplacementField(map->GetOutput());
  push->SetGrowthImage(map->GetGrowthOutput());
  push->SetNewMassImage(map->GetNewMassOutput());
  push->SetReferenceImage(map->GetTargetImage());
  push->Update();
  const Density pushed = ToDensity(ToRaster(*push->GetOutput()));
  EXPECT_LT(MassDifference(pushed, ToDensity(target)), 0.01);
  EXPECT_NEAR(pushed.total / ToDensity(target).total, 1, 1e-4);
}

template <typename TPixel>
class PixelTypes : public testing::Test
{};

using Scalars = testing::Types<unsigned char, short, double>;
TYPED_TEST_SUITE(PixelTypes, Scalars);

TYPED_TEST(PixelTypes, AreMappedAndPushed)
{
  using ImageType = Image<TypeParam, 2>;
  const auto square = [](double x) {
    return Paint(MakeGrid({ 20, 12, 1 }),
                 [x](const Triple & p) { return std::abs(p[0] - x) < 3 && std::abs(p[1]) < 3 ? 200 : 0; });
  };
  const auto from = ToItkImage<ImageType>(square(-3));
  const auto map = OptimalTransportMapFilter<ImageType>::New();
  map->SetInput(0, from);
  map->SetInput(1, ToItkImage<ImageType>(square(3)));
  const auto push = PushforwardImageFilter<ImageType, FieldImage<2>, ImageType>::New();
  push->SetInput(from);
  push->SetDisplacementField(map->GetOutput());
  push->SetTime(0.5);
  push->Update();
  EXPECT_NEAR(map->GetDistance(), 6, 1e-3);
  EXPECT_LT(MassDifference(ToDensity(RasterOfImage(*push->GetOutput())), ToDensity(square(0))), 1e-3);
}

TEST(OptimalTransportMapFilter, IsAGoodCitizen)
{
  const auto filter = OptimalTransportMapFilter<Plane>::New();
  filter->SetTemplateImage(MakeBlob(0));
  filter->SetTargetImage(MakeBlob(2));
  ExpectGoodCitizen(*filter, [&] { filter->SetBlur(2); }, "blur: 2");
}

TEST(OptimalTransportMapFilter, IsAGoodCitizenWithTheExactSolver)
{
  const auto filter = OptimalTransportMapFilter<Plane>::New();
  filter->SetTemplateImage(MakeBlob(0));
  filter->SetTargetImage(MakeBlob(2));
  EXPECT_TRUE(FailsWith([&] { filter->GetPlan(); }, "no plan"));
  ExpectGoodCitizen(*filter, [&] { filter->SetSolver("exact"); }, "solver: exact");
  EXPECT_NEAR(filter->GetPlan().cost, 4, 1e-4);
}

TEST(OptimalTransportMapFilter, NamesBadInput)
{
  const auto filter = OptimalTransportMapFilter<Plane>::New();
  filter->SetTemplateImage(MakeBlob(0));
  EXPECT_TRUE(FailsWith([&] { filter->Update(); }, "TargetImage"));
  filter->SetTargetImage(MakeBlob(1000));
  EXPECT_TRUE(FailsWith([&] { filter->Update(); }, "the target: the image has no positive mass"));
  filter->SetTolerance(NAN);
  EXPECT_TRUE(FailsWith([&] { filter->Update(); }, "tolerance must be"));
  EXPECT_TRUE(FailsWith([&] { filter->SetOption("blurr", "2"); }, "no option blurr"));
}

TEST(PushforwardImageFilter, IsAGoodCitizenAndChecksItsField)
{
  const auto filter = PushforwardImageFilter<Plane>::New();
  filter->SetInput(MakeBlob(0));
  filter->SetDisplacementField(ToItkImage<FieldImage<2>>({ MakeGrid({ 40, 30, 1 }), std::vector<float>(2400, 1) }));
  ExpectGoodCitizen(*filter, [&] { filter->SetTime(0.5); }, "Time: 0.5");

  filter->SetReferenceImage(ToItkImage<Plane>(Noise(MakeGrid({ 20, 15, 1 }, { 2, 2, 1 }), 1)));
  filter->UpdateLargestPossibleRegion();
  const Density coarse = ToDensity(ToRaster(*filter->GetOutput()));
  EXPECT_NEAR(coarse.total / ToDensity(ToRaster(*MakeBlob(0))).total, 1, 1e-6);
  EXPECT_NEAR(CentreOfMass(coarse)[1], 0.5, 0.01);

  filter->SetDisplacementField(ToItkImage<FieldImage<2>>({ MakeGrid({ 40, 30, 1 }), std::vector<float>(2400, NAN) }));
  EXPECT_TRUE(FailsWith([&] { filter->Update(); }, "not finite"));
  filter->SetDisplacementField(ToItkImage<FieldImage<2>>({ MakeGrid({ 30, 40, 1 }), std::vector<float>(2400) }));
  EXPECT_TRUE(FailsWith([&] { filter->Update(); }, "not on the grid"));
}

TEST(LOTEmbeddingFilter, FindsTheBarycenterAndTheDistances)
{
  const auto filter = LOTEmbeddingFilter<Plane>::New();
  for (const double x : { -5.0, 1.0, 4.0 })
  {
    filter->AddImage(MakeBlob(x));
  }
  filter->Update();
  EXPECT_LT(MassDifference(ToDensity(ToRaster(*filter->GetOutput())), ToDensity(ToRaster(*MakeBlob(0)))), 0.05);
  EXPECT_NEAR(filter->GetDistances(0).at(2), 9, 0.05);
  EXPECT_NEAR(std::abs(filter->GetCoordinates(0).at(0)), 5, 0.05);
  EXPECT_NEAR(filter->GetEmbedding(2)->GetPixel({ 20, 15 })[0], 4, 0.1);
  const std::vector<float> vector = filter->GetEmbeddingVector(2);
  EXPECT_NEAR(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0), 16, 0.2);

  filter->SetTemplateImage(MakeBlob(-5));
  filter->Update();
  EXPECT_NEAR(filter->GetDistanceToTemplate(1), 6, 0.02);
  EXPECT_TRUE(FailsWith([&] { filter->GetEmbedding(3); }, "no embedding 3"));
}

TEST(LOTEmbeddingFilter, IsAGoodCitizen)
{
  const auto filter = LOTEmbeddingFilter<Plane>::New();
  filter->SetCohort(ToItkCohort(MakeBars(6, 1)));
  ExpectGoodCitizen(*filter, [&] { filter->SetOption("blur", "2"); }, "NumberOfEmbeddings: 6");
}
} // namespace
} // namespace itk::lot::test
