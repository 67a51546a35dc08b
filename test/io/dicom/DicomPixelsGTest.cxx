#include "DicomFixture.h"

#include "gdcmJPEG2000Codec.h"
#include "gdcmJPEGCodec.h"
#include "gdcmJPEGLSCodec.h"
#include "gdcmSequenceOfFragments.h"
#include "itkMacro.h"

#include <algorithm>
#include <numeric>

namespace itk::lot::test
{
namespace
{
using namespace dicom;
using Values = std::vector<float>;

class DicomStorage : public DicomTest
{
protected:
  static std::vector<int>
  Ramp()
  {
    std::vector<int> ramp(Area);
    std::ranges::iota(ramp, 1000);
    return ramp;
  }

  static std::string
  Compress(gdcm::ImageCodec && codec)
  {
    codec.SetNumberOfDimensions(2);
    codec.SetDimensions({ 8, 6, 1 });
    codec.SetPhotometricInterpretation(gdcm::PhotometricInterpretation::MONOCHROME2);
    codec.SetPixelFormat(gdcm::PixelFormat(1, 16, 16, 15));
    const std::string bytes = Words(Ramp()).second;
    gdcm::DataElement plain;
    plain.SetByteValue(bytes.data(), static_cast<std::uint32_t>(bytes.size()));
    gdcm::DataElement coded;
    EXPECT_TRUE(codec.Code(plain, coded));
    const gdcm::ByteValue & code = *coded.GetSequenceOfFragments()->GetFragment(0).GetByteValue();
    return { code.GetPointer(), code.GetLength() };
  }

  /** The ramp, by transfer syntax. */
  static std::map<std::string, std::string>
  ListCodes()
  {
    std::string planes;
    for (const int shift : { 8, 0 })
    {
      planes += static_cast<char>(Area - 1);
      for (const int value : Ramp())
      {
        planes += static_cast<char>(value >> shift);
      }
    }
    const std::string offsets = LittleEndian(2, 4) + LittleEndian(64, 4) + LittleEndian(65 + Area, 4);
    // The default of six resolutions needs a larger image.
    gdcm::JPEG2000Codec wavelets;
    wavelets.SetNumberOfResolutions(2);
    return { { "1.2.840.10008.1.2.5", offsets + std::string(52, '\0') + planes },
             { "1.2.840.10008.1.2.4.70", Compress(gdcm::JPEGCodec()) },
             { "1.2.840.10008.1.2.4.80", Compress(gdcm::JPEGLSCodec()) },
             { "1.2.840.10008.1.2.4.90", Compress(std::move(wavelets)) } };
  }

  static DicomSet
  Compressed(const std::string & syntax, const std::vector<std::string> & codes)
  {
    return With(Enhanced({ 0, 1 }), { { TransferSyntaxUID, { "UI", syntax } }, { PixelData, Fragments(codes) } });
  }

  /** A file of two frames in each kind of storage. */
  static std::vector<std::string>
  ListFiles()
  {
    std::vector<std::string> files{ EncodeFile(Enhanced({ 0, 1 })) };
    for (const auto & [syntax, code] : ListCodes())
    {
      files.push_back(EncodeFile(Compressed(syntax, { code, code })));
    }
    return files;
  }

  /** Some file systems wait for the disk when a file is overwritten. */
  void
  PutAnew(const std::string & name, const std::string & bytes) const
  {
    std::filesystem::remove(At(name));
    PutBytes(At(name), bytes);
  }

  bool
  IsRefused(const std::string & bytes, bool withVoxels) const
  {
    PutAnew("file.dcm", bytes);
    try
    {
      const Stack stack = ReadDicom(At("file.dcm"), {}, withVoxels);
      EXPECT_EQ(stack.values.size(), CountVoxels(stack.grid.size) * stack.frames * stack.channels);
      return false;
    }
    catch (const ExceptionObject &)
    {
      return true;
    }
  }
};

TEST_F(DicomStorage, TakesOnlyTheStoredBits)
{
  const DicomSet twelve = With(Slice(0, 0x7ffe), { { BitsStored, Words({ 12 }) }, { HighBit, Words({ 11 }) } });
  EXPECT_EQ(Read({ twelve }).values[0], 0xffe);
  EXPECT_EQ(Read({ With(twelve, { { PixelRepresentation, Words({ 1 }) } }) }).values[0], -2);
  EXPECT_EQ(Read({ With(twelve, { { HighBit, Words({ 15 }) } }) }).values[0], 0x7ff);
  const DicomSet wide{ { BitsAllocated, Words({ 32 }) }, { PixelData, Words(std::vector(2 * Area, 3), "OW") } };
  EXPECT_EQ(Read({ With(Slice(0), wide) }).values[0], 0x30003);
  EXPECT_EQ(Read({ With(twelve, wide) }).values[0], 3);
  const Stack bits =
    Read({ With(Slice(0), { { BitsAllocated, Words({ 1 }) }, { PixelData, Words({ 1, 0, 0x8000 }, "OW") } }) });
  EXPECT_EQ((Values{ bits.values[0], bits.values[1], bits.values[Area - 1] }), (Values{ 1, 0, 1 }));
}

TEST_F(DicomStorage, GivesColourAsRedGreenAndBlue)
{
  const auto read = [&](const std::string & model, int isPlanar, const std::string & bytes) {
    return Corners(Read({ With(Slice(0),
                               { { SamplesPerPixel, Words({ 3 }) },
                                 { PhotometricInterpretation, { "CS", model } },
                                 { PlanarConfiguration, Words({ isPlanar }) },
                                 { BitsAllocated, Words({ 8 }) },
                                 { PixelData, { "OW", bytes } } }) }));
  };
  EXPECT_EQ(read("RGB", 0, "\1\2\3" + std::string(3 * Area - 3, '\0')), (Values{ 1, 2, 3 }));
  EXPECT_EQ(read("RGB", 1, std::string(Area, '\1') + std::string(2 * Area, '\2')), (Values{ 1, 2, 2 }));
  EXPECT_EQ(read("YBR_FULL_422", 0, "\x4c\x4c\x55\xff" + std::string(2 * Area - 4, '\0')), (Values{ 254, 0, 0 }));

  DicomSet palette = With(Slice(0), { { PhotometricInterpretation, { "CS", "PALETTE COLOR" } } });
  for (const int colour : { 0, 1, 2 })
  {
    palette[RedPaletteColorLookupTableDescriptor + colour] = Words({ 2, 99, 16 });
    palette[RedPaletteColorLookupTableData + colour] = Words({ 0, 7 + colour }, "OW");
  }
  EXPECT_EQ(Corners(Read({ palette })), (Values{ 7, 8, 9 }));
}

TEST_F(DicomStorage, DecodesWholeFramesOnly)
{
  for (const auto & entry : ListCodes())
  {
    const std::string & syntax = entry.first;
    const std::string & code = entry.second;
    SCOPED_TRACE(syntax);
    const Stack stack = Read({ Compressed(syntax, { code, code }) });
    for (std::size_t index = 0; index < 2 * Area; ++index)
    {
      EXPECT_EQ(stack.values.at(index), Ramp()[index % Area] * (index < Area ? 1 : 2));
    }
    EXPECT_TRUE(Refuses({ Compressed(syntax, { code }) }, "holds 1 frames but declares 2"));
    EXPECT_TRUE(
      FailsWith([&] { Read({ Compressed(syntax, { code, code.substr(0, code.size() - 6) }) }); }, "cut short"));
    // The tags alone are read without decoding.
    EXPECT_EQ(ReadDicom(At("scan"), {}, false).grid.size[2], 2U);
  }
  EXPECT_TRUE(Refuses({ Compressed("1.2.840.10008.1.2.4.100", { "video" }) }, "cannot be decoded"));
}

TEST_F(DicomStorage, RefusesAFileCutAnywhere)
{
  for (const std::string & file : ListFiles())
  {
    for (std::size_t size = 0; size < file.size(); ++size)
    {
      EXPECT_TRUE(IsRefused(file.substr(0, size), false)) << size;
    }
  }
  // Without its last slice, the series would still be a volume.
  Put({ Slice(0), Slice(1) });
  const std::string last = EncodeFile(Slice(2));
  for (std::size_t size = 0; size < last.size(); ++size)
  {
    PutAnew("scan/last.dcm", last.substr(0, size));
    EXPECT_TRUE(FailsWith([&] { ReadDicom(At("scan"), {}, false); }, "last.dcm: the file is cut short")) << size;
  }
}

TEST_F(DicomStorage, SurvivesAnyDamagedByte)
{
  for (const std::string & file : ListFiles())
  {
    std::size_t refusals = 0;
    for (std::size_t place = 128; place < file.size(); ++place)
    {
      for (const int value : { 0, 0xff, file[place] + 1 })
      {
        std::string damaged = file;
        damaged[place] = static_cast<char>(value);
        refusals += IsRefused(damaged, true) ? 1 : 0;
      }
    }
    EXPECT_GT(refusals, 0U);
  }
}
} // namespace
} // namespace itk::lot::test
