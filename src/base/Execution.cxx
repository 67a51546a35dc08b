#include "base/Execution.h"

#include "base/Threads.h"

#include "itkMultiThreaderBase.h"
#include "itkProcessObject.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

namespace itk::lot
{
Execution::Execution(unsigned int threads)
  : m_Threads(threads)
{
  if (threads > 1)
  {
    const auto threader = MultiThreaderBase::New();
    if (threads > threader->GetMaximumNumberOfThreads())
    {
      threader->SetMaximumNumberOfThreads(threads);
    }
    threader->SetNumberOfWorkUnits(threads);
    m_Threader.reset(threader.GetPointer(), [threader](MultiThreaderBase *) {});
  }
}

Execution::Execution(ProcessObject & filter)
  : Execution(CountThreads(filter))
{
  m_Filter = &filter;
}

Execution
Execution::WithDefaultThreads()
{
  return Execution(CountDefaultThreads());
}

Execution
Execution::Stage(double from, double to) const
{
  Execution stage = *this;
  stage.m_From = m_From + from * (m_To - m_From);
  stage.m_To = m_From + to * (m_To - m_From);
  return stage;
}

void
Execution::Report(double fraction) const
{
  if (m_Filter == nullptr)
  {
    return;
  }
  const auto progress = static_cast<float>(m_From + std::clamp(fraction, 0.0, 1.0) * (m_To - m_From));
  m_Filter->UpdateProgress(std::max(progress, m_Filter->GetProgress()));
  if (m_Filter->GetAbortGenerateData())
  {
    throw ProcessAborted("LinearOptimalTransport", 0);
  }
}

void
Execution::Announce() const
{
  if (m_Filter != nullptr)
  {
    m_Filter->InvokeEvent(UserEvent());
  }
}

Execution
Execution::Within(double bytes, std::size_t voxels) const
{
  Execution limited = *this;
  limited.m_TakesTurns = m_Threads * BytesPerSolvedVoxel * static_cast<double>(voxels) > bytes / 3;
  return limited;
}

void
Execution::ForEachInParallel(std::size_t count, const std::function<void(std::size_t)> & task) const
{
  std::atomic<std::size_t> next{ 0 };
  std::mutex               mutex;
  std::exception_ptr       failure;
  std::size_t              failedIndex = count;
  const auto               takeTasks = [&](SizeValueType) {
    for (std::size_t index = next++; index < count; index = next++)
    {
      try
      {
        task(index);
      }
      catch (...)
      {
        const std::lock_guard lock(mutex);
        next = count;
        if (index < failedIndex)
        {
          failedIndex = index;
          failure = std::current_exception();
        }
      }
    }
  };
  m_Threader->ParallelizeArray(0, std::min<std::size_t>(m_Threads, count), takeTasks, nullptr);
  if (failure)
  {
    std::rethrow_exception(failure);
  }
}

void
Execution::ForEachItem(std::size_t count, const std::function<void(std::size_t, const Execution &)> & task) const
{
  Report(0);
  if (count == 1 || m_TakesTurns)
  {
    Execution inner = *this;
    inner.m_TakesTurns = false;
    for (std::size_t index = 0; index < count; ++index)
    {
      task(index, inner.Step(index, count));
      inner.Step(index, count).Report(1);
    }
    return;
  }
  const auto               caller = std::this_thread::get_id();
  std::atomic<std::size_t> finished{ 0 };
  ForEach(count, [&](std::size_t index) {
    task(index, Execution());
    const double fraction = static_cast<double>(++finished) / static_cast<double>(count);
    if (std::this_thread::get_id() == caller)
    {
      Report(fraction);
    }
  });
  Report(1);
}

const Execution &
Execution::ForVoxels(std::size_t voxels) const
{
  constexpr std::size_t  worthwhile = 50'000;
  static const Execution alone;
  return voxels < worthwhile ? alone : *this;
}
} // namespace itk::lot
