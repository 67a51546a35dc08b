#include "Support.h"

#include "base/Error.h"
#include "io/images/ImageFile.h"
#include "io/images/ImageReader.h"

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkPushforwardImageFilter.h"
#include "nifti1_io.h"

#include <cstring>

namespace itk::lot::test
{
namespace
{
class Headers : public FolderTest
{
protected:
  std::string
  WriteNrrd(const std::string & lines, const std::string & values = "1 2 3 4 5 6 7 8") const
  {
    PutBytes(At("a.nrrd"), "NRRD0005\ntype: double\nencoding: ascii\n" + lines + "\n\n" + values + "\n");
    return At("a.nrrd");
  }

  std::string
  WriteMarkedField(const Raster & field, const std::string & type) const
  {
    WriteField(field, At("field.nrrd"));
    std::string       bytes = ReadBytes(At("field.nrrd"));
    const std::string mark = PushingFieldType;
    PutBytes(At("field.nrrd"), bytes.replace(bytes.find(mark), mark.size(), type));
    return At("field.nrrd");
  }
};

template <typename THeader>
std::string
ToBytes(const THeader & header)
{
  return { reinterpret_cast<const char *>(&header), sizeof(header) };
}

/** The displacement by which space grows about the origin. */
Raster
MakeGrowth(const Grid & grid, double factor)
{
  Raster field{ grid, {} };
  for (std::size_t axis = 0; axis < grid.dimension; ++axis)
  {
    const Raster component = Paint(grid, [&](const Triple & point) { return (factor - 1) * point[axis]; });
    field.values.insert(field.values.end(), component.values.begin(), component.values.end());
  }
  return field;
}

TEST_F(Headers, OfAnalyzeAreReadAsSpmDoesByEitherHalf)
{
  nifti_analyze75 header{};
  header.sizeof_hdr = sizeof(header);
  header.datatype = DT_UINT8;
  header.funused1 = 0.5;
  header.funused2 = 1;
  std::copy_n(std::array<short, 4>{ 3, 2, 2, 2 }.begin(), 4, header.dim);
  std::copy_n(std::array<float, 4>{ 0, 2, 3, 4 }.begin(), 4, header.pixdim);
  std::memcpy(header.originator, std::array<std::int16_t, 3>{ 2, 3, 1 }.data(), 6);
  PutBytes(At("S1.HDR"), ToBytes(header));
  EXPECT_TRUE(FailsWith([&] { ReadImage(At("S1.HDR")); }, "voxels is missing"));
  PutBytes(At("S1.IMG"), std::string(8, '\6'));
  for (const std::string name : { "S1.HDR", "S1.IMG" })
  {
    const Raster image = ReadImage(At(name));
    EXPECT_EQ(image.values, std::vector<float>(8, 4));
    EXPECT_TRUE(IsSameGrid(
      image.grid, { 3, { 2, 2, 2 }, { 2, 3, 4 }, { -2, 6, 0 }, { { { 1, 0, 0 }, { 0, -1, 0 }, { 0, 0, 1 } } } }));
  }
  EXPECT_EQ(OpenImage(At("S1.HDR"))->GetIdentity(), OpenImage(At("S1.IMG"))->GetIdentity());
  EXPECT_NE(OpenImage(At("S1.HDR"))->GetIdentity(), "");
  PutBytes(At("S1.mat"), "MATLAB 5.0 MAT-file" + std::string(300, ' '));
  EXPECT_TRUE(FailsWith([&] { ReadImage(At("S1.IMG")); }, "S1.mat"));
}

TEST_F(Headers, OfNrrdHaveTheirSpaceUnitAndTime)
{
  const Raster image = ReadImage(WriteNrrd("dimension: 4\nsizes: 2 2 2 2\nspace: left-anterior-superior-time\n"
                                           "space directions: (0,0,0,9) (2,0,0,0) (0,3,0,0) (0,0,4,0)\n"
                                           "space units: \"cm\" \"cm\" \"cm\" \"s\"\nspace origin: (1,2,3,0)",
                                           "0 1 0 2 0 3 0 4 0 5 0 6 0 7 0 8"),
                                 { { 2, 2 } });
  EXPECT_EQ(image.values, (std::vector<float>{ 1, 2, 3, 4, 5, 6, 7, 8 }));
  EXPECT_TRUE(IsSameGrid(
    image.grid, { 3, { 2, 2, 2 }, { 20, 30, 40 }, { 10, -20, 30 }, { { { 1, 0, 0 }, { 0, -1, 0 }, { 0, 0, 1 } } } }));
}

TEST_F(Headers, OfASliceInSpaceGiveAPlane)
{
  const Raster image = ReadImage(WriteNrrd("dimension: 2\nsizes: 4 2\nspace: LPS\nspace directions: (2,0,0) (0,0,3)"));
  EXPECT_TRUE(IsSameGrid(image.grid, { 2, { 4, 2, 1 }, { 2, 3, 1 } }));
}

TEST_F(Headers, KeepAShearInEveryFormat)
{
  const Matrix3 direction{ { { 1, 0.28, 0 }, { 0, 0.96, 0 }, { 0, 0, 1 } } };
  for (const Shape & size : { Shape{ 5, 4, 3 }, Shape{ 5, 4, 1 } })
  {
    const Raster field = MakeGrowth(MakeGrid(size, { 2, 3, 1 }, direction), 2);
    for (const std::string name : { "a.nii", "a.nii.gz", "a.nrrd", "a.mha" })
    {
      WriteImage(Noise(field.grid, 1), At(name));
      EXPECT_TRUE(IsSameGrid(ReadImage(At(name)).grid, field.grid)) << name;
      WriteField(field, At(name));
      EXPECT_EQ(ReadField(At(name)).values, field.values) << name;
    }
  }
}

TEST_F(Headers, OfAFieldThatResamplesHaveItInverted)
{
  for (const Shape & size : { Shape{ 9, 8, 7 }, Shape{ 9, 8, 1 } })
  {
    const Grid   grid = MakeGrid(size, { 1, 2, 3 }, Rotation(0.7, size[2] > 1 ? 3 : 2));
    const Raster inverse = ReadField(WriteMarkedField(MakeGrowth(grid, 2.5), "resampling"));
    const Raster expected = MakeGrowth(grid, 0.4);
    ASSERT_EQ(inverse.values.size(), expected.values.size());
    for (std::size_t index = 0; index < expected.values.size(); ++index)
    {
      ASSERT_NEAR(inverse.values[index], expected.values[index], 1e-3);
    }
    Raster folded = MakeGrowth(grid, 1);
    folded.values[ToOffset(size, { 4, 4, 0 })] = 10;
    EXPECT_TRUE(FailsWith([&] { ReadField(WriteMarkedField(folded, "resampling")); }, "folds"));
    EXPECT_TRUE(FailsWith([&] { ReadField(WriteMarkedField(folded, "other")); }, "modeling or resampling"));
  }
}

TEST_F(Headers, ReachTheFilterThroughTheReaderOfItk)
{
  const Grid grid = MakeGrid({ 30, 30, 1 });
  Raster     field{ grid, std::vector<float>(1800) };
  std::fill_n(field.values.begin(), 900, 2);
  const auto filter = PushforwardImageFilter<Image<float, 2>>::New();
  filter->SetInput(ToItkImage<Image<float, 2>>(Blob(grid, {}, 2)));
  // The frame turns the first component into y, and the mark reverses it.
  filter->SetDisplacementField(
    itk::ReadImage<FieldImage<2>>(WriteMarkedField(field, "resampling\nmeasurement frame: (0,1) (-1,0)")));
  filter->Update();
  const Triple centre = CentreOfMass(ToDensity(ToRaster(*filter->GetOutput())));
  EXPECT_NEAR(centre[0], 0, 1e-3);
  EXPECT_NEAR(centre[1], -2, 1e-3);
}

TEST_F(Headers, KeepLargeLabelsApart)
{
  const LabelImage labels{ MakeGrid({ 2, 2, 1 }), { 0, 312782546, 312782547, 4000000001 } };
  for (const std::string name : { "a.nii", "a.nrrd", "a.mha" })
  {
    itk::WriteImage(ToItkLabels<Image<unsigned int, 2>>(labels), At(name));
    EXPECT_EQ(ReadLabels(At(name)).values, labels.values) << name;
    WriteLabels(labels, At(name));
    EXPECT_EQ(ReadLabels(At(name)).values, labels.values) << name;
  }
  EXPECT_TRUE(FailsWith([&] { ReadLabels(WriteNrrd("dimension: 2\nsizes: 2 1", "1 1e15")); }, "renumber"));

  using Atlas = Image<unsigned int, 2>;
  const auto push = [&](const auto & filter) {
    filter->SetInput(ToItkLabels<Atlas>(labels));
    filter->SetDisplacementField(ToItkImage<FieldImage<2>>(MakeGrowth(labels.grid, 1)));
    filter->MoveLabelsOn();
    filter->Update();
    return ToLabelImage(*filter->GetOutput()).values;
  };
  EXPECT_EQ(push(PushforwardImageFilter<Atlas, FieldImage<2>, Atlas>::New()), labels.values);
  EXPECT_TRUE(FailsWith([&] { push(PushforwardImageFilter<Atlas>::New()); }, "cannot hold the label 312782546"));
}
} // namespace
} // namespace itk::lot::test
