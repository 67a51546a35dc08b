#include "itkTransport/Program.h"

#include "base/Error.h"
#include "base/Threads.h"
#include "io/output/Stage.h"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <future>
#include <iostream>

namespace itk::lot
{
namespace
{
std::atomic<bool> isAskedToStop{ false };

void
NoteStopSignal(int number)
{
  isAskedToStop = true;
  // A second Ctrl-C kills. Other signals often come twice by themselves, as a hang-up does from a shell and its
  // terminal.
  std::signal(number, number == SIGINT ? SIG_DFL : NoteStopSignal);
}

[[noreturn]] void
Stop(const std::string & messagePrefix)
{
  Stage::RemoveAllBeforeExit();
  // Printing may block, and nothing is left to protect.
  for (const int number : ListStopSignals())
  {
    std::signal(number, SIG_DFL);
  }
  // A terminal's line may hold a progress bar.
  std::fputs(Text(IsStandardErrorATerminal() ? "\n" : "", messagePrefix, "interrupted\n").c_str(), stderr);
  std::_Exit(EXIT_FAILURE);
}

/** A handler may do little but set a flag, so a thread acts on that. The work need not reach any check to be stopped.
 */
class SignalWatch
{
public:
  explicit SignalWatch(const std::string & messagePrefix)
  {
    for (const int number : ListStopSignals())
    {
      if (std::signal(number, SIG_IGN) != SIG_IGN)
      {
        std::signal(number, NoteStopSignal);
      }
    }
    m_Thread = std::thread([messagePrefix, end = m_End.get_future()] {
      constexpr std::chrono::milliseconds interval(20);
      while (end.wait_for(interval) == std::future_status::timeout)
      {
        if (isAskedToStop)
        {
          Stop(messagePrefix);
        }
      }
    });
  }

  SignalWatch(const SignalWatch &) = delete;
  SignalWatch &
  operator=(const SignalWatch &) = delete;

  ~SignalWatch()
  {
    m_End.set_value();
    m_Thread.join();
  }

private:
  std::promise<void> m_End;
  std::thread        m_Thread;
};
} // namespace

int
RunProgram(const std::string & messagePrefix, const std::function<int()> & work)
{
  // A service closes both to say that it wants no messages, and could not be told why the program failed.
  const bool isSilenced = AreStandardOutputAndErrorClosed();
  ReserveStandardStreams();
  PrepareForWriting();
  try
  {
    const SignalWatch watch(messagePrefix);
    // ITK's pool starts this many threads.
    SetDefaultThreads(CountDefaultThreads());
    const int status = work();
    if (!isSilenced)
    {
      FlushStandardOutput();
    }
    return status;
  }
  catch (const std::exception & error)
  {
    std::cerr << messagePrefix << Explain(error) << '\n';
    return EXIT_FAILURE;
  }
}

void
FlushStandardOutput()
{
  if (!std::cout.flush())
  {
    Fail("standard output could not be written; is it closed, or is its disk full?");
  }
}
} // namespace itk::lot
