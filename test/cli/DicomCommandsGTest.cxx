#include "cli/CommandTest.h"
#include "io/dicom/DicomFixture.h"

namespace itk::lot::test
{
namespace
{
class DicomCommands : public CommandTest
{
protected:
  /** Gives access to the slices that the reader's tests use. */
  struct Slices : DicomTest
  {
    using DicomTest::Slice;
  };

  /** The folder gets series 1 and 2, whose voxels hold the value times their number. */
  void
  WriteStudy(const std::string & folder, int value, const std::string & unit) const
  {
    std::filesystem::create_directory(At(folder));
    for (const int series : { 1, 2 })
    {
      for (int level = 0; level < 4; ++level)
      {
        PutBytes(At(Text(folder, '/', series, level)),
                 EncodeFile(With(Slices::Slice(level, series * value, series), { { dicom::Units, { "CS", unit } } })));
      }
    }
  }

  bool
  Printed(const std::string & text) const
  {
    return m_Out.contains(text);
  }
};

TEST_F(DicomCommands, GiveNoRatioBetweenUnits)
{
  WriteStudy("a", 100, "BQML");
  WriteStudy("b", 400, "GML");
  ASSERT_TRUE(Succeeds("map a b --series 2 -o field.nrrd"));
  EXPECT_FALSE(Printed("Ratio of totals"));
  EXPECT_TRUE(Printed("use --reference-region."));
  ASSERT_TRUE(Succeeds("geodesic a b --series 2 --steps 2 -o path"));
  EXPECT_NEAR(ReadImage(At("path/step-0001.nii")).values.at(0), 200, 0.5);
}

TEST_F(DicomCommands, ChooseAndNameASeries)
{
  WriteStudy("a", 100, "BQML");
  ASSERT_TRUE(Succeeds("map a a --series 2 -o field.nrrd"));
  EXPECT_TRUE(Refuses("push a field.nrrd -o moved.nrrd", 1, "choose one with --series"));
  for (const std::string labels : { "", "--labels" })
  {
    ASSERT_TRUE(Succeeds("push a field.nrrd --series 2 --like a -o moved.nrrd " + labels));
    EXPECT_NEAR(ReadImage(At("moved.nrrd")).values.at(0), 200, 0.5);
  }

  const Grid grid = ReadImage(At("moved.nrrd")).grid;
  for (unsigned int seed = 0; seed < 4; ++seed)
  {
    WriteImage(Noise(grid, seed), At(Text("cohort/", seed, ".nrrd")));
  }
  ASSERT_TRUE(Succeeds("fit cohort -o model.h5"));
  for (const std::string command : { "classify", "encode", "prepare" })
  {
    ASSERT_TRUE(Succeeds(Text(command, " model.h5 a --series 2 -o ", command)));
    EXPECT_TRUE(Printed("Note: Series 2: PT is read from a.")) << m_Out;
  }
}
} // namespace
} // namespace itk::lot::test
