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
  for (const std::string label : { "tall", "wide" })
  {
    EXPECT_NE(m_Out.find("100.0 (61.6 to 100.0) for " + label), std::string::npos) << m_Out;
    EXPECT_NE(ReadBytes(At("evaluation/report.html")).find("Sensitivity to " + label), std::string::npos);
  }
  EXPECT_NE(m_Out.find("is beaten by the model: in balanced accuracy, the model is higher by "), std::string::npos);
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

TEST_F(StudyCommands, RefuseWhatCannotApplyToAFrozenModel)
{
  const Cohort bars = MakeBars(8, 1);
  WriteCohort(bars, "bars");
  ASSERT_TRUE(Succeeds("fit bars -o model.h5 --align centre"));
  for (const std::string flag :
       { "--align none", "--smooth 2", "--templates 2", "--folds 3", "--covariates age", "--mask bars/tall/100.nrrd" })
  {
    EXPECT_TRUE(
      Refuses("evaluate bars --model model.h5 -o never " + flag, 1, flag.substr(0, flag.find(' ')) + " cannot"));
  }
  ASSERT_TRUE(Succeeds("evaluate bars --model model.h5 -o plain --align center"));

  // The first channel holds a bar of the other label.
  for (std::size_t row = 0; row < bars.size(); ++row)
  {
    Raster     channels = bars[row ^ 1U].image->Load({});
    const auto own = bars[row].image->Load({}).values;
    channels.values.insert(channels.values.end(), own.begin(), own.end());
    WriteField(channels, At(Text("channels/", bars[row].label, '/', row, ".nrrd")));
  }
  ASSERT_TRUE(Succeeds("evaluate channels --model model.h5 -o second --channel 2"));
  EXPECT_EQ(NumberIn(ReadBytes(At("second/metrics.json")), "accuracy"), 1);
}

TEST_F(StudyCommands, PrepareATableThatKeepsEveryColumn)
{
  WriteCohort(MakeBars(8, 1), "bars");
  ASSERT_TRUE(Succeeds("fit bars -o model.h5"));
  PutBytes(At("t.csv"), "path;Z Score;label;synthetic;fwhm;source\nbars/tall/100.nrrd;-1,5;tall;yes;2;=x\n");
  ASSERT_TRUE(Succeeds("prepare model.h5 t.csv -o ready"));
  EXPECT_EQ(ReadBytes(At("ready/cohort.csv")),
            "path,label,subject,source_source,Z Score,synthetic,source_fwhm,source\n"
            "100.nrrd,tall,,bars/tall/100.nrrd,-1.5,yes,2,'=x\n");
  EXPECT_TRUE(Refuses("evaluate ready --model model.h5 -o never", 1, "synthesized"));
}

TEST_F(StudyCommands, RefuseALongTableBeforeItsScans)
{
  PutBytes(At("t.csv"), "path\n" + JoinTexts(std::vector<std::string>(10'001, "a.nii"), "\n"));
  for (const std::string command : { "fit", "embed", "evaluate" })
  {
    EXPECT_TRUE(Refuses(command + " t.csv -o never", 1, "more than 10000 rows"));
  }
}
} // namespace
} // namespace itk::lot::test
