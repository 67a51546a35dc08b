#include "Models.h"

#include "io/DiskStorage.h"
#include "io/ModelFile.h"

#ifndef _WIN32
#  include <unistd.h>
#endif

namespace itk::lot::test
{
namespace
{
namespace fs = std::filesystem;

class Storing : public FolderTest
{
protected:
  /** The bytes of the fitted model. */
  std::string
  FitWith(const Storage & storage, const Cohort & cohort = MakeBars(10, 1), const FitOptions & options = {}) const
  {
    Notes notes;
    WriteModel(FitModel(cohort, options, {}, storage, notes, Execution(2)), At("model.h5"));
    return ReadBytes(At("model.h5"));
  }

  Storage
  WithCache() const
  {
    return OpenStorage({ 2, At("cache") });
  }

  std::vector<Path>
  ListCache() const
  {
    return { fs::directory_iterator(At("cache")), {} };
  }
};

TEST_F(Storing, UsesTheDiskOnlyWhenItMustAndChangesNothing)
{
  int     files = 0;
  Storage storage = OpenStorage({});
  storage.makeScratchFile = [&files, make = storage.makeScratchFile] {
    ++files;
    return make();
  };
  const std::string inMemory = FitWith(storage);
  EXPECT_EQ(files, 0);
  storage.memory = 5e5;
  EXPECT_TRUE(FitWith(storage) == inMemory);
  EXPECT_GT(files, 2);
}

TEST_F(Storing, ServesTheCacheAndRepairsIt)
{
  const std::string plain = FitWith({});
  EXPECT_TRUE(FitWith(WithCache()) == plain);
  const std::vector<Path> entries = ListCache();
  // Each scan is mapped from the mean image and from its own class's template.
  ASSERT_EQ(entries.size(), 20U);
  const auto longAgo = fs::last_write_time(entries[0]) - std::chrono::hours(1);
  fs::last_write_time(entries[0], longAgo);
  const std::string whole = ReadBytes(entries[1]);
  PutBytes(entries[1], whole.substr(0, 400) + "oops" + whole.substr(404));
  fs::resize_file(entries[2], 100);
  fs::copy_file(entries[4], entries[3], fs::copy_options::overwrite_existing);

  EXPECT_TRUE(FitWith(WithCache()) == plain);
  EXPECT_TRUE(fs::last_write_time(entries[0]) == longAgo);
  EXPECT_EQ(ReadBytes(entries[1]), whole);
}

TEST_F(Storing, NeverServesAStaleMap)
{
  FitWith(WithCache());
  Cohort changed = MakeBars(10, 1);
  changed[4].image = MakeBars(1, 2)[0].image;
  EXPECT_TRUE(FitWith(WithCache(), changed) == FitWith({}, changed));
  FitOptions options;
  options.map.blur = 2;
  EXPECT_TRUE(FitWith(WithCache(), changed, options) == FitWith({}, changed, options));
}

TEST_F(Storing, LetsAnotherProcessDoTheMaps)
{
  const Density from = ToDensity(Noise(MakeGrid({ 9, 8, 7 }), 1));
  const Density to = ToDensity(Noise(MakeGrid({ 9, 8, 7 }), 2));
  const auto    cache = OpenMapCache(At("cache"));
  cache->Request({ from, {}, false }, to);
  cache->Request({ to, {}, false }, from);
  const std::vector<Path> jobs = ListCache();
  DoMapJobs(jobs, {});
  DoMapJobs(jobs, {});
  EXPECT_EQ(cache->Find(MakeMapKey({ from, {}, false }, to)), Mapper(from, {}, {}).Map(to, {}).field);
  EXPECT_EQ(cache->Find(MakeMapKey({ to, {}, false }, from)), Mapper(to, {}, {}).Map(from, {}).field);
  EXPECT_EQ(ListCache().size(), 2U);
}

#ifndef _WIN32
TEST_F(Storing, TakesNothingThatIsPrintedToAClosedStream)
{
  const auto storeWhilePrinting = [] {
    const std::vector<float> values{ 1, 2, 3 };
    std::vector<float>       found(values.size());
    for (const int stream : { STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO })
    {
      close(stream);
    }
    const auto file = OpenStorage({}).makeScratchFile();
    file->Write(0, values);
    bool isPrinted = false;
    for (const int stream : { STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO })
    {
      isPrinted |= write(stream, "50%\n", 4) > 0;
    }
    file->Read(0, found.size(), found.data());
    std::_Exit(found == values && !isPrinted ? EXIT_SUCCESS : EXIT_FAILURE);
  };
  EXPECT_EXIT(storeWhilePrinting(), testing::ExitedWithCode(EXIT_SUCCESS), "");
}
#endif

TEST(StorageOptions, ReadSizesAsPeopleWriteThem)
{
  StorageOptions options;
  for (const auto & [text, expected] :
       std::map<std::string, double>{ { "500MB", 0.5 }, { "8g", 8 }, { "1.5", 1.5 }, { "2 GiB", 2 } })
  {
    FindOption(Declare(options), "memory").set(text);
    EXPECT_DOUBLE_EQ(options.memory, expected);
  }
  EXPECT_TRUE(FailsWith([&] { FindOption(Declare(options), "memory").set("lots"); }, "memory must be"));
}
} // namespace
} // namespace itk::lot::test
