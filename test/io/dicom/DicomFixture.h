#ifndef lot_test_DicomFixture_h
#define lot_test_DicomFixture_h

#include "DicomWriter.h"
#include "Support.h"

#include "io/dicom/Dicom.h"
#include "io/dicom/DicomDictionary.h"

namespace itk::lot::test
{
class DicomTest : public FolderTest
{
protected:
  static constexpr std::size_t Area = 8 * 6;

  /** A PET slice of 8 x 6 pixels, 2 mm wide and 3 mm high, at 4 mm times its level. */
  static DicomSet
  Slice(int level, int stored = 100, int series = 1)
  {
    using namespace dicom;
    return { { TransferSyntaxUID, { "UI", "1.2.840.10008.1.2.1" } },
             { SOPClassUID, { "UI", "1.2.840.10008.5.1.4.1.1.128" } },
             { SOPInstanceUID, { "UI", Text("1.2.", series, '.', level, '.', stored) } },
             { Modality, { "CS", "PT" } },
             { SeriesInstanceUID, { "UI", Text("1.2.", series) } },
             { SeriesNumber, { "IS", Text(series) } },
             { ImagePositionPatient, Position(level) },
             { ImageOrientationPatient, { "DS", R"(1\0\0\0\1\0)" } },
             { PhotometricInterpretation, { "CS", "MONOCHROME2" } },
             { Rows, Words({ 6 }) },
             { Columns, Words({ 8 }) },
             { PixelSpacing, { "DS", R"(3\2)" } },
             { BitsAllocated, Words({ 16 }) },
             { PixelData, Words(std::vector(Area, stored), "OW") } };
  }

  static DicomValue
  Position(int level)
  {
    return { "DS", Text(R"(-5\+7\)", 4 * level) };
  }

  /** Its frames are at these levels, and hold 100 times one more than their place in the file. */
  static DicomSet
  Enhanced(const std::vector<int> & levels)
  {
    using namespace dicom;
    constexpr DicomTag    planePosition = 0x0020'9113;
    constexpr DicomTag    transformation = 0x0028'9145;
    std::vector<DicomSet> groups;
    groups.reserve(levels.size());
    for (const int level : levels)
    {
      groups.push_back({ { planePosition, Sequence({ { { ImagePositionPatient, Position(level) } } }) },
                         { transformation, Sequence({ { { RescaleSlope, { "DS", Text(groups.size() + 1) } } } }) } });
    }
    return With(Slice(0),
                { { NumberOfFrames, { "IS", Text(levels.size()) } },
                  { PerFrameFunctionalGroupsSequence, Sequence(groups) },
                  { PixelData, Words(std::vector(Area * levels.size(), 100), "OW") } });
  }

  /** Replaces the folder "scan" with these files, which are named by their numbers. */
  void
  Put(const std::vector<DicomSet> & files) const
  {
    std::filesystem::remove_all(At("scan"));
    std::filesystem::create_directory(At("scan"));
    for (std::size_t index = 0; index < files.size(); ++index)
    {
      PutBytes(At(Text("scan/", index)), EncodeFile(files[index]));
    }
  }

  Stack
  Read(const std::vector<DicomSet> & files, const std::string & series = {}) const
  {
    Put(files);
    return ReadDicom(At("scan"), series, true);
  }

  /** The first value of each plane. */
  static std::vector<float>
  Corners(const Stack & stack)
  {
    std::vector<float> corners;
    for (std::size_t index = 0; index < stack.values.size(); index += Area)
    {
      corners.push_back(stack.values[index]);
    }
    return corners;
  }

  /** From its tags alone. */
  testing::AssertionResult
  Refuses(const std::vector<DicomSet> & files, const std::string & cause, const std::string & series = {}) const
  {
    Put(files);
    return FailsWith([&] { ReadDicom(At("scan"), series, false); }, cause);
  }
};
} // namespace itk::lot::test

#endif
