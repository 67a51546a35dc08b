#include "CommandTest.h"

#include "io/tables/Table.h"

#include <algorithm>
#include <regex>

namespace itk::lot::test
{
namespace
{
using Tutorial = CommandTest;

std::vector<std::string>
ListTutorialCommands()
{
  std::istringstream lines(
    std::regex_replace(ReadBytes(LOT_TEST_DATA "/../../docs/tutorial.md"), std::regex(R"(\\\n)"), ""));
  const std::string        program = "itk-lot ";
  std::vector<std::string> commands;
  for (std::string line; std::getline(lines, line);)
  {
    if (line.starts_with(program))
    {
      commands.push_back(line.substr(program.size()));
    }
  }
  return commands;
}

TEST_F(Tutorial, GoesFromDicomFoldersToClustersInStandardCoordinates)
{
  const std::vector<std::string> commands = ListTutorialCommands();
  ASSERT_GE(commands.size(), 8U);
  ASSERT_TRUE(Succeeds(commands[0]));
  for (const char * name : { "cohort.csv", "scans", "space" })
  {
    std::filesystem::rename(Path(At("study")) / name, At(name));
  }
  for (auto command = commands.begin() + 1; command != commands.end(); ++command)
  {
    ASSERT_TRUE(Succeeds(*command)) << *command;
  }

  // The simulated amyloid lies in the cortex, and most in front.
  const Table        clusters = ParseTable(ReadTableText(At("comparison/clusters.csv")), "measure");
  const Table::Row & first =
    *std::ranges::find_if(clusters.rows, [](const Table::Row & row) { return row.Get("measure") == "uptake"; });
  EXPECT_LT(std::stod(first.Get("p_fwe")), 0.01);
  EXPECT_EQ(first.Get("sign"), "1");
  EXPECT_LT(
    std::hypot(std::stod(first.Get("x")) / 66, std::stod(first.Get("y")) / 84, (std::stod(first.Get("z")) - 10) / 54),
    1.05);
  EXPECT_NE(first.Get("regions").find("frontal cortex"), std::string::npos);
  EXPECT_EQ(ParseTable(ReadTableText(At("result.csv")), "path").rows.at(0).Get("predicted"), "positive");
}
} // namespace
} // namespace itk::lot::test
