#ifndef lot_base_Execution_h
#define lot_base_Execution_h

#include <cstddef>
#include <functional>
#include <memory>

namespace itk
{
class MultiThreaderBase;
class ProcessObject;
} // namespace itk

namespace itk::lot
{
/** About what one solve takes, with its images. */
constexpr double BytesPerSolvedVoxel = 200;

/** The threads that a computation may use, and where its progress goes. By default: this thread, and nowhere. */
class Execution
{
public:
  Execution() = default;
  explicit Execution(unsigned int threads);
  /** Takes the filter's threads, reports to its observers, and throws ProcessAborted once it is aborted. */
  explicit Execution(ProcessObject & filter);
  /** With ITK's global default number. */
  static Execution
  WithDefaultThreads();

  /** The same threads, for a stage that covers this stretch of the progress. */
  Execution
  Stage(double from, double to) const;

  /** The stage of one among several equal steps. */
  Execution
  Step(std::size_t index, std::size_t count) const
  {
    return Stage(static_cast<double>(index) / static_cast<double>(count),
                 static_cast<double>(index + 1) / static_cast<double>(count));
  }

  void
  Report(double fraction) const;

  /** Gives the filter's observers a UserEvent. */
  void
  Announce() const;

  /** The same, except that items are taken one at a time, each with all the threads, if solves of this size on every
   * thread would take over a third of the memory. */
  Execution
  Within(double bytes, std::size_t voxels) const;

  unsigned int
  GetItemsAtOnce() const
  {
    return m_TakesTurns ? 1 : m_Threads;
  }

  /** Runs task(0) to task(count - 1). If several throw, the lowest index wins, as it would on one thread. */
  template <typename TTask>
  void
  ForEach(std::size_t count, const TTask & task) const
  {
    if (m_Threads > 1 && count > 1)
    {
      ForEachInParallel(count, std::cref(task));
      return;
    }
    for (std::size_t index = 0; index < count; ++index)
    {
      task(index);
    }
  }

  /** As ForEach, with progress, for tasks that could use threads themselves. Waiting for ITK's pool from inside it
   * can starve it, so a task is given the threads only when it runs alone. */
  void
  ForEachItem(std::size_t count, const std::function<void(std::size_t, const Execution &)> & task) const;

  /** These threads if the work covers enough voxels to repay waking them, and otherwise just this one. */
  const Execution &
  ForVoxels(std::size_t voxels) const;

private:
  void
  ForEachInParallel(std::size_t count, const std::function<void(std::size_t)> & task) const;

  unsigned int                       m_Threads{ 1 };
  bool                               m_TakesTurns{};
  std::shared_ptr<MultiThreaderBase> m_Threader;
  ProcessObject *                    m_Filter{};
  double                             m_From{ 0 };
  double                             m_To{ 1 };
};
} // namespace itk::lot

#endif
