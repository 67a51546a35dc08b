#include "cli/CommandTest.h"

namespace itk::lot::test
{
namespace
{
namespace fs = std::filesystem;

class OutputCommands : public CommandTest
{
protected:
  void
  SetUp() override
  {
    WriteCohort(MakeBars(12, 1), "bars");
    ASSERT_TRUE(Succeeds("fit bars -o model.h5"));
  }
};

TEST_F(OutputCommands, RefuseToOverwriteBeforeAnyWork)
{
  PutBytes(At("voxels.nii"), std::string(576, 'a'));
  PutBytes(At("scan.mhd"), "NDims = 2\nDimSize = 24 24\nElementType = MET_UCHAR\nElementDataFile = voxels.nii\n");
  for (const std::string command : { "classify model.h5 scan.mhd",
                                     "encode model.h5 scan.mhd",
                                     "fit bars --mask scan.mhd",
                                     "map bars/tall/100.nrrd scan.mhd",
                                     "push scan.mhd field.nrrd" })
  {
    EXPECT_TRUE(Refuses(command + " -o voxels.nii", 1, "as part of scan.mhd")) << command;
  }
  for (const std::string command : { "fit bars -o x.html --report ./x.html",
                                     "fit bars -o x --report x",
                                     "fit bars -o x --cache x/maps",
                                     "fit bars -o x/report.html --report x",
                                     "classify model.h5 bars -o x/explanations.csv --explain x" })
  {
    EXPECT_TRUE(Refuses(command, 1, "overwrite each other")) << command;
  }
  EXPECT_FALSE(fs::exists(At("x")) || fs::exists(At("x.html")));
}

TEST_F(OutputCommands, KeepAModelAndACacheInsideTheOutputFolder)
{
  ASSERT_TRUE(Succeeds("fit bars -o fitted/model.h5 --report fitted --cache fitted/cache"));
  EXPECT_TRUE(ReadBytes(At("fitted/model.h5")) == ReadBytes(At("model.h5")));
  EXPECT_TRUE(fs::exists(At("fitted/report.html")));

  // The folder is as a crash would have left it.
  ASSERT_TRUE(Succeeds("embed bars -o first --cache out/cache"));
  ASSERT_TRUE(Succeeds("embed bars -o out --cache out/cache"));
  EXPECT_EQ(ReadBytes(At("out/distances.csv")), ReadBytes(At("first/distances.csv")));
  EXPECT_FALSE(fs::is_empty(At("out/cache")));
  EXPECT_TRUE(Refuses("embed bars -o out --cache out/cache", 1, "new or empty"));
  ASSERT_TRUE(Succeeds("embed bars -o shared --cache shared/fields"));
  EXPECT_TRUE(fs::exists(At("shared/fields/0000.nrrd")));
}

TEST_F(OutputCommands, TakePathsInAnyScript)
{
  WriteCohort(MakeBars(8, 1), "Müller 患者");
  ASSERT_TRUE(Succeeds("fit \"Müller 患者\" -o модель/μ.h5"));
  for (const std::string ending : { ".nii", ".nii.gz", ".nrrd", ".mha" })
  {
    WriteImage(Blob(MakeGrid({ 24, 24, 1 }), {}, 3), At("снимок" + ending));
    ASSERT_TRUE(Succeeds("classify модель/μ.h5 снимок" + ending + " -o 結果.csv")) << ending;
    EXPECT_EQ(ReadCsv("結果.csv").at(1).cells.at(0), "снимок" + ending);
  }
  // Wide letters reach the system as they are, so this proves that the names were not garbled the same way throughout.
  EXPECT_TRUE(fs::exists(Path(At("")) / u"модель" / u"μ.h5"));
}
} // namespace
} // namespace itk::lot::test
