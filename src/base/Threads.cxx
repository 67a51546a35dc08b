#include "base/Threads.h"

#include "base/CpuQuota.h"
#include "base/Text.h"

#include "itkMultiThreaderBase.h"
#include "itkProcessObject.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

#ifdef __linux__
#  include <sched.h>
#endif

namespace itk::lot
{
namespace
{
std::atomic<bool>         isDefaultChosen{ false };
thread_local unsigned int threadsOfCaller = 0;

unsigned int
CountProcessors()
{
  return std::max(1U, std::thread::hardware_concurrency());
}

unsigned int
CountProcessorsInAffinity()
{
#ifdef __linux__
  if (cpu_set_t mask; sched_getaffinity(0, sizeof(mask), &mask) == 0)
  {
    return CPU_COUNT(&mask);
  }
#endif
  return CountProcessors();
}

std::optional<unsigned int>
ReadCount(const std::string & variable)
{
  std::string text;
  itksys::SystemTools::GetEnv(variable, text);
  const auto count = ParseNumber<unsigned int>(text);
  return count > 0U ? count : std::nullopt;
}

bool
IsChosenInEnvironment()
{
  std::string list = "NSLOTS";
  itksys::SystemTools::GetEnv("ITK_NUMBER_OF_THREADS_ENV_LIST", list);
  const auto variables = itksys::SystemTools::SplitString(list + ":ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS", ':');
  return std::ranges::any_of(variables, [](const std::string & name) { return ReadCount(name).has_value(); });
}

/** What ITK's global default is if nobody sets it. ITK does not tell whether anybody has. */
unsigned int
CountItkThreads()
{
#ifdef ITK_HAS_SCHED_GETAFFINITY
  const unsigned int processors = CountProcessorsInAffinity();
#else
  const unsigned int processors = CountProcessors();
#endif
  return std::min(processors, MultiThreaderBase::GetGlobalMaximumNumberOfThreads());
}
} // namespace

unsigned int
CountDefaultThreads()
{
  if (threadsOfCaller > 0)
  {
    return threadsOfCaller;
  }
  const unsigned int threads = MultiThreaderBase::GetGlobalDefaultNumberOfThreads();
  if (isDefaultChosen || threads != CountItkThreads() || IsChosenInEnvironment())
  {
    return threads;
  }
  static const std::optional<unsigned int> quota = ReadCpuQuota("/");
  // Slurm sets the first only for a job that asks with --cpus-per-task.
  const unsigned int slurm =
    ReadCount("SLURM_CPUS_PER_TASK").value_or(ReadCount("SLURM_CPUS_ON_NODE").value_or(threads));
  return std::min({ threads, CountProcessorsInAffinity(), quota.value_or(threads), slurm });
}

void
SetDefaultThreads(unsigned int threads)
{
  MultiThreaderBase::SetGlobalDefaultNumberOfThreads(threads);
  isDefaultChosen = true;
}

unsigned int
ExchangeThreadsOfCaller(unsigned int threads)
{
  return std::exchange(threadsOfCaller, threads);
}

unsigned int
CountThreads(const ProcessObject & filter)
{
  const unsigned int workUnits = filter.GetNumberOfWorkUnits();
  const unsigned int most = filter.GetMultiThreader()->GetMaximumNumberOfThreads();
  const auto         untouched = MultiThreaderBase::New();
  const bool         isChosen =
    workUnits != untouched->GetNumberOfWorkUnits() || most != untouched->GetMaximumNumberOfThreads();
  if (!isChosen && threadsOfCaller > 0)
  {
    return threadsOfCaller;
  }
  return std::min({ workUnits, most, isChosen ? most : CountDefaultThreads() });
}
} // namespace itk::lot
