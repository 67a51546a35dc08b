#include "cli/CommandTest.h"

#include <algorithm>
#include <csignal>
#include <thread>

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace itk::lot::test
{
namespace
{
namespace fs = std::filesystem;

/** These need signals, descriptors or a shell, so they are not built for Windows. */
class PosixCommands : public CommandTest
{
protected:
  void
  SetUp() override
  {
    WriteCohort(MakeBars(12, 1), "bars");
    ASSERT_TRUE(Succeeds("fit bars -o model.h5"));
  }

  /** The arguments may redirect the streams. The process starts with one signal ignored, if that is not 0. */
  pid_t
  Start(const std::string & arguments, int ignored = 0) const
  {
    const std::string line = Text("cd '", At(""), "'; exec >.out 2>.err; exec '", LOT_COMMAND, "' ", arguments);
    const pid_t       child = fork();
    if (child == 0)
    {
      for (const int number : { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE })
      {
        std::signal(number, number == ignored ? SIG_IGN : SIG_DFL);
      }
      execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
      std::_Exit(EXIT_FAILURE);
    }
    return child;
  }

  /** The exit status, or -1 after a kill. */
  static int
  Finish(pid_t child)
  {
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  std::vector<Path>
  ListStages() const
  {
    std::vector<Path> stages;
    std::copy_if(fs::directory_iterator(At("")), {}, std::back_inserter(stages), [](const Path & entry) {
      return entry.filename().string().starts_with(".itk-lot");
    });
    return stages;
  }

  void
  AwaitFirstSample(pid_t child) const
  {
    const auto hasSample = [](const Path & stage) {
      return fs::exists(stage / "contents/sample-0000.nrrd") || fs::exists(stage / "contents/sample-000000.nrrd");
    };
    siginfo_t ended{};
    for (auto stages = ListStages(); std::ranges::none_of(stages, hasSample); stages = ListStages())
    {
      waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT);
      ASSERT_EQ(ended.si_pid, 0) << ReadBytes(At(".err"));
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
};

TEST_F(PosixCommands, FailWhenStandardOutputIsLost)
{
  for (const std::string command :
       { "info model.h5", "--help", "map bars/tall/100.nrrd bars/wide/101.nrrd -o f.nrrd --json", "fit bars -o m.h5" })
  {
    for (const std::string redirection : { " >/dev/full", " >&-" })
    {
      EXPECT_EQ(Finish(Start(command + redirection)), 1) << command << redirection;
      EXPECT_NE(ReadBytes(At(".err")).find("standard output"), std::string::npos);
    }
  }
  EXPECT_EQ(Finish(Start("info model.h5 >&- 2>&-")), 1);

  // Once the shell has closed its third descriptor, nobody reads the pipe.
  ASSERT_EQ(mkfifo(At("pipe").c_str(), S_IRWXU), 0);
  EXPECT_EQ(Finish(Start("sample model.h5 -n 2 -o out 3<>pipe >pipe 3<&-")), 1);
  EXPECT_TRUE(fs::exists(At("out/cohort.csv")));
}

TEST_F(PosixCommands, GiveTheSameModelWithEveryStreamClosed)
{
  ASSERT_EQ(Finish(Start("fit bars -o closed.h5 <&- >&- 2>&-")), 0);
  EXPECT_TRUE(ReadBytes(At("closed.h5")) == ReadBytes(At("model.h5")));
}

TEST_F(PosixCommands, LeaveNothingWhenAskedToStop)
{
  for (const int number : { SIGINT, SIGTERM, SIGHUP, SIGQUIT })
  {
    const pid_t child = Start("sample model.h5 -n 100000 -o out");
    AwaitFirstSample(child);
    kill(child, number);
    kill(child, SIGHUP);
    EXPECT_EQ(Finish(child), 1) << number;
    EXPECT_NE(ReadBytes(At(".err")).find("itk-lot: interrupted"), std::string::npos);
    EXPECT_TRUE(ListStages().empty());
    EXPECT_FALSE(fs::exists(At("out")));
  }
}

TEST_F(PosixCommands, OutliveAHangUpUnderNohup)
{
  const pid_t child = Start("sample model.h5 -n 2000 -o out", SIGHUP);
  AwaitFirstSample(child);
  kill(child, SIGHUP);
  ASSERT_EQ(Finish(child), 0);
  EXPECT_EQ(ReadCsv("out/cohort.csv").size(), 2001U);
}

TEST_F(PosixCommands, KeepTheOldFileWhenTheDiskFills)
{
  WriteImage(Noise(MakeGrid({ 20, 20, 20 }), 1), At("a.nrrd"));
  // Past this limit on a file's size, writing fails as it does on a full disk.
  m_Launcher = { "/bin/sh", "-c", "trap '' XFSZ; ulimit -f 20; exec \"$@\"", "sh" };
  for (const std::string output : { "f.nii", "f.nii.gz", "f.nrrd", "f.mha", "model.h5" })
  {
    PutBytes(At(output), "old");
    EXPECT_TRUE(Refuses((output == "model.h5" ? "fit bars -o " : "map a.nrrd a.nrrd -o ") + output, 1, output));
    EXPECT_EQ(ReadBytes(At(output)).substr(0, 9), "old");
  }
}
} // namespace
} // namespace itk::lot::test
