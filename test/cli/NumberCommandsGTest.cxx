#include "Scores.h"
#include "cli/CommandTest.h"

namespace itk::lot::test
{
namespace
{
class NumberCommands : public CommandTest
{
protected:
  NumberCommands()
  {
    const Cohort cohort = MakeScoredBars(30, 1, 1);
    WriteCohort(cohort, "bars");
    std::string table = "path,score,site\n";
    for (std::size_t row = 0; row < cohort.size(); ++row)
    {
      const auto & cells = cohort[row].covariates;
      table += Text("bars/", 100 + row, ".nrrd,", cells.at("score"), ',', cells.at("site"), '\n');
    }
    PutBytes(At("t.csv"), table);
  }
};

TEST_F(NumberCommands, EvaluateWritesItsFiles)
{
  ASSERT_TRUE(Succeeds("evaluate t.csv -o out --outcome score --adjust site --folds 3"));
  EXPECT_NE(m_Out.find("\"training mean\" is beaten by the model: in mean absolute error, the model is lower by "),
            std::string::npos)
    << m_Out;
  const std::vector<Record> rows = ReadCsv("out/predictions.csv");
  ASSERT_EQ(rows.size(), 31U);
  EXPECT_EQ(JoinTexts(rows[0].cells, ",").find("path,truth,predicted,low,high,"), 0U);
  double error = 0;
  for (std::size_t row = 1; row < rows.size(); ++row)
  {
    error += std::abs(std::stod(rows[row].cells.at(1)) - std::stod(rows[row].cells.at(2))) / 30;
  }
  const std::string metrics = ReadBytes(At("out/metrics.json"));
  EXPECT_NEAR(NumberIn(metrics, "mean_absolute_error"), error, 1e-6);
  EXPECT_GT(NumberIn(metrics, "correlation"), 0.85);
  EXPECT_EQ(ReadCsv("out/figures/predictions.csv").size(), 31U);
}

TEST_F(NumberCommands, PredictGivesEachScanAnInterval)
{
  ASSERT_TRUE(Succeeds("fit t.csv -o model.h5 --outcome score --adjust site --categorical site"));
  ASSERT_TRUE(Succeeds("predict model.h5 t.csv -o out.csv"));
  const std::vector<Record> rows = ReadCsv("out.csv");
  ASSERT_EQ(rows.size(), 31U);
  EXPECT_EQ(JoinTexts(rows[0].cells, ","), "path,predicted,low,high,typicality,flag,error");
  const double predicted = std::stod(rows[1].cells.at(1));
  EXPECT_NEAR(predicted, std::stod(ReadCsv("t.csv").at(1).cells.at(1)), 2);
  EXPECT_LT(std::stod(rows[1].cells.at(2)), predicted);
  EXPECT_GT(std::stod(rows[1].cells.at(3)), predicted);

  EXPECT_TRUE(Refuses("predict model.h5 t.csv bars/100.nrrd -o some.csv", 1, "adjusted for site"));
  EXPECT_EQ(ReadCsv("some.csv").at(1).cells, rows[1].cells);
  EXPECT_EQ(ReadCsv("some.csv").back().cells.at(1), "");
  EXPECT_TRUE(Succeeds("evaluate t.csv --model model.h5 -o frozen --outcome score --categorical site"));
}

TEST_F(NumberCommands, EachKindOfModelNamesItsCommand)
{
  ASSERT_TRUE(Succeeds("fit t.csv -o numbers.h5 --outcome score"));
  ASSERT_TRUE(Succeeds("fit t.csv -o classes.h5 --label-column site"));
  EXPECT_TRUE(Refuses("classify numbers.h5 t.csv -o never.csv", 1, "itk-lot predict"));
  EXPECT_TRUE(Refuses("predict classes.h5 t.csv -o never.csv", 1, "itk-lot classify"));
  EXPECT_FALSE(std::filesystem::exists(At("never.csv")));
}
} // namespace
} // namespace itk::lot::test
