#include "Support.h"

#include "base/CpuQuota.h"
#include "base/Execution.h"
#include "base/Threads.h"
#include "io/output/StagedOutput.h"

#include "itkMultiThreaderBase.h"
#include "itkTransportMFAEstimator.h"
#include "itkTransportThreads.h"

#include <itksys/SystemTools.hxx>

#include <future>

#ifdef __linux__
#  include <sched.h>
#endif

namespace itk::lot::test
{
namespace
{
using CpuQuota = FolderTest;

TEST_F(CpuQuota, IsTheLeastOfAGroupAndItsParentsInVersion2)
{
  EXPECT_EQ(ReadCpuQuota(At("")), std::nullopt);
  WriteText(At("proc/self/mountinfo"), "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
  WriteText(At("proc/self/cgroup"), "0::/jobs/ours\n");
  WriteText(At("sys/fs/cgroup/jobs/ours/cpu.max"), "max 100000\n");
  WriteText(At("sys/fs/cgroup/jobs/other/cpu.max"), "100000 100000\n");
  EXPECT_EQ(ReadCpuQuota(At("")), std::nullopt);
  WriteText(At("sys/fs/cgroup/jobs/cpu.max"), "250000 100000\n");
  EXPECT_EQ(ReadCpuQuota(At("")), 3U);
  WriteText(At("sys/fs/cgroup/jobs/ours/cpu.max"), "10000 50000\n");
  EXPECT_EQ(ReadCpuQuota(At("")), 1U);
}

TEST_F(CpuQuota, IsFoundInAContainerThatMountsItsOwnGroupInVersion1)
{
  WriteText(At("proc/self/mountinfo"),
            "31 23 0:27 /docker/a /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
            "32 23 0:28 /docker/a /sys/fs/cgroup/cpu,cpuacct ro master:9 - cgroup cgroup rw,cpu,cpuacct\n");
  WriteText(At("proc/self/cgroup"), "5:cpuset:/\n4:cpu,cpuacct:/docker/a\n0::/\n");
  WriteText(At("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us"), "100000\n");
  WriteText(At("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us"), "-1\n");
  EXPECT_EQ(ReadCpuQuota(At("")), std::nullopt);
  WriteText(At("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us"), "400000\n");
  EXPECT_EQ(ReadCpuQuota(At("")), 4U);
}

/** ITK settles its default once, so each case runs in a fresh process, whose exit status is the number of threads. */
class Threads : public testing::Test
{
protected:
  void
  SetUp() override
  {
    testing::FLAGS_gtest_death_test_style = "threadsafe";
  }

  static void
  CountAfter(const std::function<void()> & setUp, unsigned int workUnits = 0)
  {
    for (const char * name : { "ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS", "NSLOTS", "SLURM_CPUS_PER_TASK" })
    {
      itksys::SystemTools::UnPutEnv(name);
    }
    setUp();
    const auto filter = TransportMFAEstimator::New();
    if (workUnits > 0)
    {
      filter->GetMultiThreader()->SetMaximumNumberOfThreads(workUnits);
      filter->SetNumberOfWorkUnits(workUnits);
    }
    const unsigned int threads = Execution(*filter).GetItemsAtOnce();
    const bool         agrees = workUnits > 0 || threads == Execution::WithDefaultThreads().GetItemsAtOnce();
    std::_Exit(agrees ? static_cast<int>(threads) : 0);
  }

  static void
  GetOneFromSlurm()
  {
    itksys::SystemTools::PutEnv("SLURM_CPUS_ON_NODE=64");
    itksys::SystemTools::PutEnv("SLURM_CPUS_PER_TASK=1");
  }
};

#ifdef __linux__
TEST_F(Threads, FollowTheAffinity)
{
  const auto pin = [] {
    cpu_set_t mask;
    CPU_ZERO(&mask);
    CPU_SET(sched_getcpu(), &mask);
    sched_setaffinity(0, sizeof(mask), &mask);
  };
  EXPECT_EXIT(CountAfter(pin), testing::ExitedWithCode(1), "");
}
#endif

TEST_F(Threads, FollowSlurm)
{
  EXPECT_EXIT(CountAfter(GetOneFromSlurm), testing::ExitedWithCode(1), "");
  EXPECT_EXIT(CountAfter([] { itksys::SystemTools::PutEnv("SLURM_CPUS_ON_NODE=1"); }), testing::ExitedWithCode(1), "");
}

TEST_F(Threads, FollowAChoiceFirst)
{
  const auto byVariable = [] {
    GetOneFromSlurm();
    itksys::SystemTools::PutEnv("ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS=2");
  };
  const auto byFlag = [] {
    GetOneFromSlurm();
    SetDefaultThreads(2);
  };
  const auto byItk = [] {
    GetOneFromSlurm();
    MultiThreaderBase::SetGlobalDefaultNumberOfThreads(11);
  };
  EXPECT_EXIT(CountAfter(byVariable), testing::ExitedWithCode(2), "");
  EXPECT_EXIT(CountAfter(byFlag), testing::ExitedWithCode(2), "");
  EXPECT_EXIT(CountAfter(byItk), testing::ExitedWithCode(11), "");
  EXPECT_EXIT(CountAfter(GetOneFromSlurm, 3), testing::ExitedWithCode(3), "");
}

TEST_F(Threads, CanBeChosenForOneCallerAlone)
{
  const auto         count = [] { return Execution(*TransportMFAEstimator::New()).GetItemsAtOnce(); };
  const unsigned int usual = count();
  EXPECT_EQ(TransportThreads::Choose(Text(usual + 1)), "all");
  EXPECT_EQ(count(), usual + 1);
  EXPECT_EQ(Execution::WithDefaultThreads().GetItemsAtOnce(), usual + 1);
  EXPECT_EQ(std::async(std::launch::async, count).get(), usual);
  EXPECT_THROW(TransportThreads::Choose("0"), ExceptionObject);
  EXPECT_EQ(TransportThreads::Choose("all"), Text(usual + 1));
  EXPECT_EQ(count(), usual);
}
} // namespace
} // namespace itk::lot::test
