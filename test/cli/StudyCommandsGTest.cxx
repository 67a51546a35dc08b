#include "cli/CommandTest.h"

namespace itk::lot::test
{
namespace
{
using StudyCommands = CommandTest;

TEST_F(StudyCommands, WriteTheirFiles)
{
  WriteCohort(MakeBars(24, 1), "bars");
  ASSERT_TRUE(Succeeds("evaluate bars -o evaluation --folds 3"));
  EXPECT_EQ(NumberIn(ReadBytes(At("evaluation/metrics.json")), "balanced_accuracy"), 1);
  EXPECT_EQ(ReadCsv("evaluation/predictions.csv").size(), 25U);
  EXPECT_NE(ReadBytes(At("evaluation/report.html")).find("itk-lot evaluate bars -o evaluation --folds 3"),
            std::string::npos);
  EXPECT_EQ(ReadCsv("evaluation/figures/embedding.csv").size(), 17U);

  ASSERT_TRUE(Succeeds("compare bars -o comparison --by label --contrast wide tall"));
  EXPECT_EQ(NumberIn(ReadBytes(At("comparison/comparison.json")), "global_p"), 0.001);
  const Raster change = ReadImage(At("comparison/change.nrrd"));
  EXPECT_GT(change.values.at(12 * 24 + 16), 0);
  EXPECT_LT(change.values.at(16 * 24 + 12), 0);
  EXPECT_TRUE(Refuses("compare bars -o again", 2, "--by"));

  ASSERT_TRUE(Succeeds("fit bars -o model.h5 --report model.html"));
  EXPECT_NE(ReadBytes(At("model.html")).find("Templates"), std::string::npos);
  ASSERT_TRUE(Succeeds("classify model.h5 bars/tall/100.nrrd -o out.csv --explain why"));
  EXPECT_EQ(ReadCsv("why/explanations.csv").at(1).cells.at(2), "wide");
  ASSERT_TRUE(Succeeds("sample model.h5 -n 10 -o drawn"));
  EXPECT_TRUE(Refuses("evaluate drawn --model model.h5 -o never", 1, "synthesized"));
}

TEST_F(StudyCommands, KeepTheOldFileWhenTheDiskFills)
{
  WriteCohort(MakeBars(8, 1), "bars");
  WriteImage(Noise(MakeGrid({ 20, 20, 20 }), 1), At("a.nrrd"));
  // Past this limit on a file's size, writing fails as it does on a full disk.
  m_Prefix = "trap '' XFSZ; ulimit -f 20;";
  for (const std::string output : { "f.nii", "f.nii.gz", "f.nrrd", "f.mha", "model.h5" })
  {
    PutBytes(At(output), "old");
    EXPECT_TRUE(Refuses((output == "model.h5" ? "fit bars -o " : "map a.nrrd a.nrrd -o ") + output, 1, output));
    EXPECT_EQ(ReadBytes(At(output)).substr(0, 9), "old");
  }
}
} // namespace
} // namespace itk::lot::test
