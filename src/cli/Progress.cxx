#include "Progress.h"

#include "itkTransport/Program.h"

#include <iostream>

namespace itk::lot::cli
{
namespace
{
bool               isQuiet = false;
const char * const ClearLine = "\r\033[K";
} // namespace

void
Progress::SetQuiet(bool quiet)
{
  isQuiet = quiet;
}

Progress::~Progress()
{
  if (m_HasBar)
  {
    std::cerr << ClearLine;
  }
}

void
Progress::Show(double fraction)
{
  const double seconds = std::chrono::duration<double>(Clock::now() - m_Start).count();
  if (isQuiet || seconds < 0.5 || seconds - m_LastSeconds < 0.1)
  {
    return;
  }
  m_LastSeconds = seconds;
  std::string status = std::to_string(static_cast<int>(100 * fraction)) + "%";
  if (fraction > 0.02 && fraction < 1)
  {
    const auto left = static_cast<long>(seconds * (1 - fraction) / fraction) + 1;
    status += ", " + (left < 120 ? std::to_string(left) + " s" : std::to_string(left / 60) + " min") + " left";
  }
  if (IsStandardErrorATerminal())
  {
    constexpr std::size_t width = 30;
    const auto            filled = static_cast<std::size_t>(fraction * width);
    std::cerr << ClearLine << m_Title << " [" << std::string(filled, '#') << std::string(width - filled, '.') << "] "
              << status;
    m_HasBar = true;
  }
  else if (const auto quarter = static_cast<int>(4 * fraction); quarter > m_LastQuarter)
  {
    m_LastQuarter = quarter;
    std::cerr << m_Title << ": " << status << '\n';
  }
}

void
ShowProgress(ProcessObject & filter, const std::string & title, const std::function<void()> & work)
{
  const auto progress = std::make_shared<Progress>(title);
  const auto tag = filter.AddObserver(ProgressEvent(), [&filter, weak = std::weak_ptr(progress)](const EventObject &) {
    if (const auto shown = weak.lock())
    {
      shown->Show(filter.GetProgress());
    }
  });
  work();
  filter.RemoveObserver(tag);
}

void
UpdateWithProgress(ProcessObject & filter, const std::string & title)
{
  ShowProgress(filter, title, [&] { filter.Update(); });
}
} // namespace itk::lot::cli
