#include "Support.h"

#include "io/CsvWriter.h"

#include "io/Table.h"
#include "transport/Error.h"

namespace itk::lot::test
{
namespace
{
using Output = FolderTest;

TEST_F(Output, LeavesTheOldFileWhenWritingFails)
{
  WriteText(At("out/result.csv"), "old");
  const auto failHalfway = [](const Path & path) {
    PutBytes(path, "ne");
    Fail("interrupted");
  };
  EXPECT_TRUE(FailsWith([&] { WriteFileWhole(At("out/result.csv"), failHalfway); }, "result.csv: interrupted"));
  EXPECT_TRUE(
    FailsWith([&] { WriteFolderWhole(At("out/folder"), [&](const Path & folder) { failHalfway(folder / "a"); }); },
              "interrupted"));
  EXPECT_EQ(ReadBytes(At("out/result.csv")), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(At("out")), {}), 1);
}

TEST_F(Output, NeverReplacesAnInputOrMixesRuns)
{
  WriteText(At("in/a.csv"), "input");
  EXPECT_TRUE(FailsWith([&] { CheckOutputFile(At("in/../in/a.csv"), { At("in/a.csv") }); }, "is an input"));
  EXPECT_TRUE(FailsWith([&] { CheckOutputFolder(At("in")); }, "new or empty"));
  EXPECT_TRUE(FailsWith([&] { CheckOutputFile(At("in/a.csv/b.csv")); }, "cannot write there"));
}

TEST(CsvWriter, KeepsTextAsText)
{
  const std::vector<std::string> texts{ "=1+1", "-x", "@a", "'=b", "a,b", "say \"hi\"", "two\nlines", "plain" };
  CsvWriter                      table(texts);
  table.Add(-1.5).EndRow();
  const auto records = ParseRecords(table.GetText(), ',');
  EXPECT_EQ(records.at(0).cells.at(0), "'=1+1");
  EXPECT_EQ(records.at(1).cells.at(0), "-1.5");
  for (std::size_t column = 0; column < texts.size(); ++column)
  {
    EXPECT_EQ(RemoveFormulaGuard(records[0].cells.at(column)), texts[column]);
  }
}
} // namespace
} // namespace itk::lot::test
