#include "Support.h"

#include "base/Error.h"
#include "io/images/ImageFile.h"

#include "itkGDCMImageIO.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkMetaDataObject.h"
#include "itkRGBAPixel.h"
#include "nifti1.h"

#include <cstring>

namespace itk::lot::test
{
namespace
{
class ImageFiles : public FolderTest
{
protected:
  void
  EditHeader(const std::string & name, const std::function<void(nifti_1_header &)> & edit) const
  {
    std::string    bytes = ReadBytes(At(name));
    nifti_1_header header{};
    std::memcpy(&header, bytes.data(), sizeof(header));
    edit(header);
    std::memcpy(bytes.data(), &header, sizeof(header));
    PutBytes(At(name), bytes);
  }

  /** Each voxel holds 100 times the slope. */
  void
  WriteSlice(const std::string & name, int series, int slice, int slope, int frame = 0) const
  {
    const auto stored = Image<short, 3>::New();
    stored->SetRegions(Size<3>{ 6, 5, 1 });
    stored->SetSpacing(Triple{ 2, 2, 3 }.data());
    stored->SetOrigin(Triple{ -5, 7, 3.0 * slice }.data());
    stored->Allocate();
    stored->FillBuffer(100);
    const std::map<std::string, std::string> tags{ { "0008|0060", "PT" },
                                                   { "0008|0016", "1.2.840.10008.5.1.4.1.1.128" },
                                                   { "0008|0018", Text("1.2.", series, '.', 1 + slice + 100 * frame) },
                                                   { "0020|000d", "1.2" },
                                                   { "0020|000e", Text("1.2.", series) },
                                                   { "0020|0011", Text(series) },
                                                   { "0008|103e", series == 1 ? "corrected" : "raw" },
                                                   { "0010|0010", "PRIVATE^NAME" },
                                                   { "0020|0013", Text(1 + slice + 100 * frame) },
                                                   { "0020|0032", Text("-5\\7\\", 3 * slice) },
                                                   { "0020|0037", "1\\0\\0\\0\\1\\0" } };
    for (const auto & [key, value] : tags)
    {
      EncapsulateMetaData(stored->GetMetaDataDictionary(), key, value);
    }
    const auto io = GDCMImageIO::New();
    io->KeepOriginalUIDOn();
    const auto writer = ImageFileWriter<Image<short, 3>>::New();
    writer->SetImageIO(io);
    writer->SetInput(stored);
    std::filesystem::create_directories(Path(At(name)).parent_path());
    writer->SetFileName(At(name));
    writer->Update();
    // ITK always writes a slope of one for integers.
    std::string bytes = ReadBytes(At(name));
    bytes.at(bytes.find(std::string("\x28\x00\x53\x10", 4)) + 8) = static_cast<char>('0' + slope);
    PutBytes(At(name), bytes);
  }
};

TEST_F(ImageFiles, KeepValuesAndGeometryAsItkReadsThem)
{
  Raster image = Noise(MakeGrid({ 5, 4, 3 }, { 1, 2, 3 }, Rotation(0.7, 3)), 1);
  for (const std::string name : { "a.nii", "a.nii.gz", "a.nrrd", "a.mha" })
  {
    WriteImage(image, At(name));
    EXPECT_EQ(ReadImage(At(name)).values, image.values);
    EXPECT_TRUE(IsSameGrid(ReadImage(At(name)).grid, image.grid));
    EXPECT_TRUE(IsSameGrid(ToGrid(*itk::ReadImage<Image<float, 3>>(At(name))), image.grid));
    WriteField({ image.grid, Noise(MakeGrid({ 60, 3, 1 }), 2).values }, At("field-" + name));
    EXPECT_EQ(ToRaster(*itk::ReadImage<FieldImage<3>>(At("field-" + name))).values,
              Noise(MakeGrid({ 60, 3, 1 }), 2).values);
  }
  EXPECT_NE(ReadBytes(At("field-a.nrrd")).find("displacement field type:=modeling"), std::string::npos);
  image.values[7] = NAN;
  WriteImage(image, At("nan.nii"));
  EXPECT_TRUE(std::isnan(ReadImage(At("nan.nii")).values[7]));
}

TEST_F(ImageFiles, FollowTheSformTheScaleAndTheIntent)
{
  WriteImage({ MakeGrid({ 2, 2, 2 }), std::vector<float>(8, 3) }, At("a.nii"));
  EditHeader("a.nii", [](nifti_1_header & header) {
    header.sform_code = NIFTI_XFORM_MNI_152;
    header.srow_x[1] = 0.75;
    header.scl_slope = 2;
    header.scl_inter = 1;
  });
  EXPECT_NEAR(IndexToWorld(ReadImage(At("a.nii")).grid).linear[0][1], -0.75, 1e-6);
  EXPECT_EQ(ReadImage(At("a.nii")).values[0], 7);

  WriteField({ MakeGrid({ 2, 2, 2 }), std::vector<float>(24, 1) }, At("f.nii"));
  EditHeader("f.nii", [](nifti_1_header & header) { header.intent_code = NIFTI_INTENT_DISPVECT; });
  const auto field = ReadField(At("f.nii")).values;
  EXPECT_EQ((std::array{ field[0], field[8], field[16] }), (std::array{ -1.0F, -1.0F, 1.0F }));
}

TEST_F(ImageFiles, TakeMincCoordinatesForRas)
{
  itk::WriteImage(ToItkImage<Image<float, 3>>(Noise({ 3, { 3, 4, 5 }, { 1, 1, 1 }, { 10, 20, 30 } }, 1)), At("a.mnc"));
  EXPECT_EQ(ReadImage(At("a.mnc")).grid.origin, (Triple{ -10, -20, 30 }));
}

TEST_F(ImageFiles, AskWhichFramesToUse)
{
  Raster frames{ MakeGrid({ 2, 2, 6 }), std::vector<float>(24, 1) };
  std::fill(frames.values.begin() + 8, frames.values.end(), 4);
  WriteImage(frames, At("a.nii"));
  const auto reshape = [&](short slices, short count) {
    EditHeader("a.nii", [&](nifti_1_header & header) {
      std::tie(header.dim[0], header.dim[3], header.dim[4]) = std::tuple(4, slices, count);
    });
  };
  reshape(6, 1);
  EXPECT_EQ(ReadImage(At("a.nii")).values, frames.values);
  reshape(2, 3);
  EXPECT_TRUE(FailsWith([&] { OpenImage(At("a.nii"))->GetHeader({}); }, "3 frames; choose with the option frames"));
  EXPECT_TRUE(FailsWith([&] { ReadImage(At("a.nii"), { { 2, 4 } }); }, "3 frames"));
  EXPECT_EQ(ReadImage(At("a.nii"), { { 2, 2 } }).values, std::vector<float>(8, 4));
  EXPECT_EQ(ReadImage(At("a.nii"), { { 1, 2 } }).values, std::vector<float>(8, 2.5));
  EXPECT_NEAR(ReadImage(At("a.nii"), { { 1, 0 } }).values[0], 3, 1e-6);
}

TEST_F(ImageFiles, TakeOneSliceForAPlane)
{
  Raster slice = Noise(MakeGrid({ 5, 1, 4 }, { 1, 2, 3 }), 1);
  WriteImage(slice, At("a.nrrd"));
  EXPECT_TRUE(IsSameGrid(ReadImage(At("a.nrrd")).grid, MakeGrid({ 5, 4, 1 }, { 1, 3, 1 })));
}

TEST_F(ImageFiles, TakeGreyPicturesAndAskAboutColour)
{
  const auto picture = Image<RGBAPixel<unsigned char>, 2>::New();
  picture->SetRegions(Size<2>{ 3, 2 });
  picture->Allocate();
  RGBAPixel<unsigned char> pixel;
  pixel.Set(9, 9, 9, 255);
  picture->FillBuffer(pixel);
  itk::WriteImage(picture, At("grey.png"));
  EXPECT_EQ(ReadImage(At("grey.png")).values, std::vector<float>(6, 9));
  picture->GetPixel({ 2, 1 }).SetBlue(20);
  itk::WriteImage(picture, At("colour.png"));
  EXPECT_TRUE(FailsWith([&] { ReadImage(At("colour.png")); }, "the option channel"));
  EXPECT_EQ(ReadImage(At("colour.png"), { {}, 3 }).values.back(), 20);
}

TEST_F(ImageFiles, SayHowToConvertOtherFormats)
{
  PutBytes(At("two.nii"), std::string("\x1C\x02\0\0n+2\0\r\n\x1A\n", 12) + std::string(600, '\0'));
  PutBytes(At("scan.v"), "MATRIX72v" + std::string(600, '\0'));
  EXPECT_TRUE(FailsWith([&] { ReadImage(At("two.nii")); }, "NIfTI-2"));
  EXPECT_TRUE(FailsWith([&] { ReadImage(At("scan.v")); }, "ECAT"));
}

TEST_F(ImageFiles, RefuseAnAbsurdSizeBeforeAllocating)
{
  WriteImage(Noise(MakeGrid({ 2, 2, 2 }), 1), At("a.nii"));
  EditHeader("a.nii", [](nifti_1_header & header) { header.dim[1] = header.dim[2] = header.dim[3] = 4000; });
  EXPECT_TRUE(FailsWith([&] { ReadImage(At("a.nii")); }, "past the limit"));
}

TEST_F(ImageFiles, ReadADicomFolderWithASlopeForEachSlice)
{
  for (const int slice : { 0, 1, 2, 3 })
  {
    WriteSlice(Text("scan/IM", (7 * slice + 2) % 4), 1, slice, slice + 1);
  }
  const Raster scan = ReadImage(At("scan"));
  EXPECT_TRUE(IsSameGrid(scan.grid, Grid{ 3, { 6, 5, 4 }, { 2, 2, 3 }, { -5, 7, 0 } }));
  EXPECT_EQ((std::array{ scan.values[0], scan.values[30], scan.values[119] }), (std::array{ 100.0F, 200.0F, 400.0F }));
  WriteImage(scan, At("out.nrrd"));
  EXPECT_EQ(ReadBytes(At("out.nrrd")).find("PRIVATE"), std::string::npos);

  std::filesystem::resize_file(At("scan/IM0"), std::filesystem::file_size(At("scan/IM0")) - 10);
  EXPECT_TRUE(FailsWith([&] { ReadImage(At("scan")); }, "IM0: the file is cut short"));
  std::filesystem::remove(At("scan/IM0"));
  EXPECT_TRUE(FailsWith([&] { ReadImage(At("scan")); }, "some are missing"));
}

TEST_F(ImageFiles, AskWhichSeriesAndFramesOfADicomFolder)
{
  for (const int slice : { 0, 1 })
  {
    WriteSlice(Text("scan/a", slice), 1, slice, 1);
    WriteSlice(Text("scan/b", slice), 2, slice, 2);
    WriteSlice(Text("scan/c", slice), 2, slice, 5, 1);
  }
  EXPECT_TRUE(FailsWith([&] { ReadImage(At("scan")); }, "1: PT corrected, 2 files"));
  EXPECT_EQ(OpenImage(At("scan"), "corrected")->Load({}).values[0], 100);
  EXPECT_TRUE(FailsWith([&] { OpenImage(At("scan"), "2")->Load({}); }, "2 frames"));
  EXPECT_EQ(OpenImage(At("scan"), "2")->Load({ { 2, 2 } }).values, std::vector<float>(60, 500));
}
} // namespace
} // namespace itk::lot::test
