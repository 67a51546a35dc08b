#include "Support.h"

#include "base/Error.h"
#include "io/output/Stage.h"
#include "io/tables/CsvWriter.h"
#include "io/tables/Table.h"
#include "itkTransport/Output.h"

#include <itksys/SystemTools.hxx>

#include <algorithm>
#include <atomic>
#include <thread>

namespace itk::lot::test
{
namespace
{
namespace fs = std::filesystem;

class Output : public FolderTest
{
protected:
  /** The name, and that of a new link to it. Windows lets few users make links. */
  std::vector<std::string>
  ListNamesOf(const std::string & name) const
  {
#ifdef _WIN32
    return { name };
#else
    fs::remove(At("link"));
    fs::create_symlink(name, At("link"));
    return { name, "link" };
#endif
  }
};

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

TEST_F(Output, NeverReplacesPartOfAnInput)
{
  struct Case
  {
    std::string input;
    std::string header;
    std::string part;
  };
  const std::vector<Case> cases{
    { "a.hdr", "", "a.img" },
    { "b.img.gz", "", "b.hdr" },
    { "C.HDR", "", "C.IMG" },
    { "d.Hdr", "", "d.Img.Gz" },
    { "e.hdr", "", "e.mat" },
    { "f.mhd", "NDims = 2\r\n\r\nElementDataFile = other name.zraw\r\n", "other name.zraw" },
    { "G.MHD", "ElementDataFile=g.raw", "g.raw.gz" },
    { "h.mha", "ElementDataFile = LIST 2D\nh1.raw\nh2.raw\n", "h2.raw" },
    { "i.mhd", "ElementDataFile = i2%03d.raw 1 20 1\n", "i2012.raw" },
    { "j.nhdr", "NRRD0004\ndata file:=a key\ndata file: ./data/j.nii\n", "data/j.nii" },
    { "k.nrrd", "NRRD0004\ndatafile: " + At("k.bin") + "\n", "k.bin" },
    { "l.nhdr", "NRRD0004\ndata file: LIST\nl1.raw\nl2.raw\n", "l1.raw" },
    { "m.nhdr", "NRRD0004\n#" + std::string(1'000'000, ' ') + "\ndata file: m%d/data.raw 0 9 1 2\n", "m7/data.raw" },
  };
  WriteText(At("unrelated.raw"), "old");
  for (const Case & each : cases)
  {
    WriteText(At(each.input), each.header);
    WriteText(At(each.part), "voxels");
    for (const std::string & output : ListNamesOf(each.part))
    {
      EXPECT_TRUE(FailsWith([&] { CheckOutputFile(At(output), { At(each.input) }); }, "as part of " + At(each.input)));
    }
    EXPECT_NO_THROW(CheckOutputFile(At("unrelated.raw"), { At(each.input) })) << each.input;
  }
}

TEST_F(Output, MayLieInADicomFolderButNeverReplacesItsImages)
{
  WriteText(At("scan/series/IM0001"), std::string(128, '\0') + "DICM");
  WriteText(At("scan/result.csv"), "old");
  EXPECT_TRUE(FailsWith([&] { CheckOutputFile(At("scan/series/IM0001"), { At("scan") }); }, "is an input"));
  EXPECT_NO_THROW(CheckOutputFile(At("scan/result.csv"), { At("scan") }));
}

TEST_F(Output, NeverReplacesAnotherOutput)
{
  std::vector<std::string> names = ListNamesOf("model.h5");
  names.insert(names.end(), { "./model.h5", "MODEL.H5", "model.h5/a", "report", "report/figures/a.svg" });
  OutputPlan plan({});
  plan.AddFile(At("model.h5"));
  plan.AddFolder(At("report"), "figures");
  plan.AddFile(At("report/table.csv"));
  plan.AddCache(At("report"));
  for (const std::string & name : names)
  {
    EXPECT_TRUE(FailsWith([&] { plan.AddFile(At(name)); }, "overwrite each other")) << name;
  }
  EXPECT_TRUE(FailsWith([&] { plan.AddCache(At("model.h5/maps")); }, "overwrite each other"));
}

TEST_F(Output, LetsOneOfSeveralRunsHaveAFolder)
{
  constexpr int runs = 4;
  for (int trial = 0; trial < 20; ++trial)
  {
    const Path folder = At(Text("out-", trial));
    if (trial % 2 == 0)
    {
      fs::create_directory(folder);
    }
    std::atomic<int>         writers{ 0 };
    std::atomic<int>         winners{ 0 };
    std::vector<std::thread> threads(runs);
    const auto               write = [&](const Path & staged) {
      WriteText(staged / Text(++writers, ".csv"), "rows");
      while (writers < runs)
      {
        std::this_thread::yield();
      }
    };
    for (std::thread & thread : threads)
    {
      thread = std::thread([&] { winners += FailsWith([&] { WriteFolderWhole(folder, write); }, "or empty") ? 0 : 1; });
    }
    std::ranges::for_each(threads, std::mem_fn(&std::thread::join));
    EXPECT_EQ(winners, 1);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
  }
}

#ifndef _WIN32
TEST_F(Output, KeepsTheModeOfAFileThatItReplaces)
{
  WriteText(At("a.csv"), "old");
  for (const fs::perms mode : { fs::perms(0600), fs::perms(0664), fs::perms(0440) })
  {
    fs::permissions(At("a.csv"), mode);
    WriteText(At("a.csv"), "new");
    EXPECT_EQ(fs::status(At("a.csv")).permissions(), mode);
  }
  EXPECT_EQ(ReadBytes(At("a.csv")), "new");
}
#endif

TEST_F(Output, ClearsAwayTheStageOfAKilledRunButNotThatOfALiveOne)
{
  const Stage live(At(""), "live");
  // Windows runs the test afresh in the child, which must use this process's folder.
  const char * const variable = "LOT_TEST_KILLED_FOLDER";
  std::string        folder = At("killed");
  itksys::SystemTools::GetEnv(variable, folder);
  itksys::SystemTools::PutEnv(variable + ("=" + folder));
  EXPECT_EXIT(WriteFolderWhole(folder, [](const Path &) { std::_Exit(EXIT_FAILURE); }),
              testing::ExitedWithCode(EXIT_FAILURE),
              "");
  itksys::SystemTools::UnPutEnv(variable);
  ASSERT_EQ(std::distance(fs::directory_iterator(At("")), {}), 2);
  CheckOutputFolder(At("next"));
  EXPECT_EQ(std::distance(fs::directory_iterator(At("")), {}), 1);
  EXPECT_TRUE(fs::exists(live.GetPath()));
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
