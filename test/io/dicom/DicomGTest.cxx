#include "DicomFixture.h"

namespace itk::lot::test
{
namespace
{
using namespace dicom;
using Dicom = DicomTest;
using Values = std::vector<float>;

DicomSet
Mapping(const std::string & unit, double slope, int first = 0, int last = 65535)
{
  return { { MeasurementUnitsCodeSequence, Sequence({ { { CodeValue, { "SH", unit } } } }) },
           { RealWorldValueFirstValueMapped, Words({ first }) },
           { RealWorldValueLastValueMapped, Words({ last }) },
           { RealWorldValueIntercept, Real(1) },
           { RealWorldValueSlope, Real(slope) } };
}

TEST_F(Dicom, GivesEachFrameItsOwnSlopeAndPosition)
{
  const Stack stack = Read({ Enhanced({ 2, 0, 1, 1, 2, 0 }) });
  EXPECT_TRUE(IsSameGrid(stack.grid, Grid{ 3, { 8, 6, 3 }, { 2, 3, 4 }, { -5, 7, 0 } }));
  EXPECT_EQ(stack.frames, 2U);
  EXPECT_EQ(Corners(stack), (Values{ 200, 300, 100, 600, 400, 500 }));
  EXPECT_EQ(ReadDicom(At("scan/0"), {}, true).values, stack.values);
  EXPECT_TRUE(ReadDicom(At("scan"), {}, false).values.empty());
}

TEST_F(Dicom, OrdersFramesByTheMostTellingTag)
{
  const DicomValue gated{ "CS", R"(GATED\IMAGE)" };
  const DicomValue low{ "DS", "9" };
  const DicomValue high{ "DS", "10" };
  // Each pair is an earlier and a later frame, whose lesser tags say the opposite.
  const std::vector<std::pair<DicomSet, DicomSet>> pairs{
    { { { FrameReferenceTime, low }, { TriggerTime, high } }, { { FrameReferenceTime, high }, { TriggerTime, low } } },
    { { { SeriesType, gated }, { TriggerTime, low }, { FrameReferenceTime, high } },
      { { SeriesType, gated }, { TriggerTime, high }, { FrameReferenceTime, low } } },
    { { { SeriesType, gated }, { LowRRValue, low }, { TriggerTime, high } },
      { { SeriesType, gated }, { LowRRValue, high }, { TriggerTime, low } } },
    { { { ImageIndex, Words({ 1 }) } }, { { ImageIndex, Words({ 2 }) } } },
    { { { AcquisitionDate, { "DA", "20191231" } }, { AcquisitionTime, { "TM", "2359" } } },
      { { AcquisitionDate, { "DA", "20200101" } }, { AcquisitionTime, { "TM", "000400.5" } } } },
    { { { SeriesTime, { "TM", "2350" } }, { AcquisitionTime, { "TM", "2359" } } },
      { { SeriesTime, { "TM", "2350" } }, { AcquisitionTime, { "TM", "0004" } } } },
    { { { FrameReferenceTime, high }, { TemporalPositionIdentifier, low } }, { { TemporalPositionIdentifier, high } } },
  };
  for (const auto & [earlier, later] : pairs)
  {
    const Stack stack = Read({ With(With(Slice(0, 1), later), { { InstanceNumber, low } }),
                               With(With(Slice(0, 2), earlier), { { InstanceNumber, high } }) });
    EXPECT_EQ(Corners(stack), (Values{ 2, 1 })) << Encode(earlier);
  }
  EXPECT_TRUE(Refuses({ Slice(0, 1), Slice(0, 2) }, "no time or number gives their order"));
}

TEST_F(Dicom, PassesOverCopiesAndFilesThatAreNotImages)
{
  const DicomSet report{ { SOPClassUID, { "UI", "1.2.840.10008.5.1.4.1.1.88.11" } }, { Modality, { "CS", "SR" } } };
  const DicomSet index{ { MediaStorageSOPClassUID, { "UI", std::string(DirectoryClass) } },
                        { 0x0004'1220, Sequence({ Slice(5) }) } };
  const Stack    stack = Read({ index, report, Slice(1, 2), Slice(0, 1), Slice(1, 2) });
  EXPECT_EQ(Corners(stack), (Values{ 1, 2 }));
  EXPECT_EQ(stack.series, "");
  EXPECT_TRUE(FailsWith([&] { ReadDicom(At("scan/0"), {}, false); }, "name its folder"));
}

TEST_F(Dicom, KnowsAFileWithoutAPreambleFromRawVoxels)
{
  PutBytes(At("bare"), Encode(Slice(0)));
  EXPECT_TRUE(IsDicomFile(At("bare")));
  EXPECT_EQ(Corners(ReadDicom(At("bare"), {}, true)), Values{ 100 });
  for (const std::string & voxels :
       { Words(std::vector(999, 8)).second, Words({ 2 }).second + std::string(999, '\0'), std::string() })
  {
    PutBytes(At("voxels.img"), voxels);
    EXPECT_FALSE(IsDicomFile(At("voxels.img")));
  }
}

TEST_F(Dicom, ShearsTheGridOfATiltedGantry)
{
  const Stack stack = Read({ Slice(0), With(Slice(1), { { ImagePositionPatient, { "DS", R"(-5\10\4)" } } }) });
  EXPECT_DOUBLE_EQ(stack.grid.spacing[2], 5);
  EXPECT_DOUBLE_EQ(stack.grid.direction[1][2], 0.6);
}

TEST_F(Dicom, RefusesSlicesThatDoNotFormAVolume)
{
  const auto refuses = [&](const DicomSet & changes, const std::string & cause) {
    return Refuses({ Slice(0), With(Slice(1), changes), Slice(2) }, cause);
  };
  EXPECT_TRUE(refuses({ { ImagePositionPatient, { "DS", R"(-5\7\5)" } } }, "not evenly spaced"));
  EXPECT_TRUE(refuses({ { ImagePositionPatient, { "DS", R"(-4\7\4)" } } }, "not in line"));
  EXPECT_TRUE(refuses({ { ImagePositionPatient, { "DS", "" } } }, "1 lacks a position"));
  EXPECT_TRUE(refuses({ { ImageOrientationPatient, { "DS", R"(0\1\0\0\0\-1)" } } }, "size or orientation"));
  EXPECT_TRUE(refuses({ { PixelSpacing, { "DS", R"(0\0)" } } }, "spacing is not positive"));
  EXPECT_TRUE(refuses({ { RescaleSlope, { "DS", "1,5" } } }, "(0028,1053) does not hold a valid number"));
  EXPECT_TRUE(refuses({ { Units, { "CS", "CNTS" } } }, "different units"));
  EXPECT_TRUE(refuses({ { ImageType, { "CS", R"(ORIGINAL\MOSAIC)" } } }, "mosaic"));
  EXPECT_TRUE(refuses({ { AngularViewVector, Words({ 1 }) } }, "projections"));
  EXPECT_TRUE(Refuses({ Enhanced({ 0, 1, 0 }) }, "some are missing"));
}

TEST_F(Dicom, RefusesFewerSlicesThanAreDeclared)
{
  const auto refuses = [&](const DicomSet & tags, const std::string & cause) {
    return Refuses({ With(Slice(0), tags), With(Slice(1), tags) }, cause);
  };
  EXPECT_TRUE(refuses({ { NumberOfSlices, Words({ 3 }) } }, "declares 3 slices but has 2"));
  EXPECT_EQ(Corners(ReadDicom(At("scan/0"), {}, true)), Values{ 100 });
  EXPECT_TRUE(refuses({ { SeriesType, { "CS", "DYNAMIC" } }, { NumberOfTimeSlices, Words({ 2 }) } }, "2 frames"));
  EXPECT_TRUE(refuses({ { SeriesType, { "CS", "GATED" } }, { NumberOfTimeSlots, Words({ 8 }) } }, "8 frames"));
  EXPECT_TRUE(refuses({ { InConcatenationTotalNumber, Words({ 3 }) } }, "declares 3 files"));
  EXPECT_TRUE(Refuses({ With(Enhanced({ 0, 1 }), { { NumberOfFrames, { "IS", "3" } } }) }, "holds 2 frames"));
  EXPECT_EQ(
    Read({ With(Slice(0), { { SeriesType, { "CS", "STATIC" } }, { NumberOfTimeSlices, Words({ 2 }) } }) }).frames, 1U);
}

TEST_F(Dicom, GivesValuesInTheUnitThatItNames)
{
  const auto read = [&](const DicomSet & tags, int stored = 100) {
    const Stack stack = Read({ With(With(Slice(0, stored), { { RescaleSlope, { "DS", "2" } } }), tags) });
    return Text(stack.values[0], ' ', stack.unit);
  };
  const auto map = [](const std::vector<DicomSet> & mappings) {
    return DicomSet{ { RealWorldValueMappingSequence, Sequence(mappings) } };
  };
  EXPECT_EQ(read({ { RescaleType, { "LO", "US" } } }), "200 ");
  EXPECT_EQ(read({ { RescaleType, { "LO", "Bq/ml" } } }), "200 BQML");
  EXPECT_EQ(read({ { RescaleType, { "LO", "US" } }, { Units, { "CS", "CNTS" } } }), "200 CNTS");
  EXPECT_EQ(read(With(map({ Mapping("{SUVbw}g/ml", 0.5) }), { { Units, { "CS", "CNTS" } } })), "51 GML");
  const DicomSet both = map({ Mapping("{counts}", 3), Mapping("Bq/ml", 5) });
  EXPECT_EQ(read(both), "501 BQML");
  EXPECT_EQ(read(With(both, { { Units, { "CS", "CNTS" } } })), "301 CNTS");
  const DicomSet pieces = map({ Mapping("g/ml{SUVbw}", 3, 1, 99), Mapping("g/ml{SUVbw}", 7, 100, 200) });
  EXPECT_EQ(read(pieces), "701 GML");
  EXPECT_EQ(read(pieces, 0), "0 GML");
  EXPECT_TRUE(FailsWith([&] { read(pieces, 201); }, "does not cover the stored value 201"));
  const DicomSet table{ { LUTDescriptor, Words({ 2, 99, 16 }) }, { LUTData, Words({ 5, 6 }) } };
  EXPECT_EQ(read({ { ModalityLUTSequence, Sequence({ table }) } }), "6 ");
}

TEST_F(Dicom, ChoosesASeriesByNumberOrWholeWords)
{
  std::vector<DicomSet> files;
  for (const auto & [number, description] :
       std::map<int, std::string>{ { 2, "PET NAC 3D" }, { 13, "PET_AC" }, { 4, "PET AC late 3" }, { 5, "K\xf6rper" } })
  {
    files.push_back(With(Slice(0, number, number), { { SeriesDescription, { "LO", description } } }));
  }
  for (const auto & [wanted, name] : std::map<std::string, std::string>{ { "2", "2: PT PET NAC 3D" },
                                                                         { "013", "13: PT PET_AC" },
                                                                         { "1.2.5", "5: PT K?rper" },
                                                                         { "nac", "2: PT PET NAC 3D" },
                                                                         { "3D", "2: PT PET NAC 3D" },
                                                                         { "AC late", "4: PT PET AC late 3" },
                                                                         { "pet ac", "13: PT PET_AC" } })
  {
    const Stack stack = Read(files, wanted);
    EXPECT_EQ(stack.series, name);
    EXPECT_EQ(stack.values[0], std::stof(name));
  }
  EXPECT_TRUE(Refuses(files, "the folder holds 4 series"));
  EXPECT_TRUE(Refuses(files, "0 series match", "3"));
  EXPECT_TRUE(Refuses(files, "2 series match", "AC"));
  EXPECT_TRUE(Refuses({ files[0] }, "0 series match", "AC"));
  EXPECT_EQ(Read({ files[0] }, "2").series, "2: PT PET NAC 3D");

  files[0][BitsAllocated] = Words({ 12 });
  EXPECT_TRUE(Refuses(files, "bits stored in 12", "2"));
  EXPECT_EQ(Read(files, "4").values[0], 4);
}
} // namespace
} // namespace itk::lot::test
