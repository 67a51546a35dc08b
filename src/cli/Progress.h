#ifndef lot_cli_Progress_h
#define lot_cli_Progress_h

#include "itkProcessObject.h"

#include <chrono>

namespace itk::lot::cli
{
/** Shows progress on standard error: a bar with the time left on a terminal, and a few plain lines elsewhere. Work
 * that ends quickly shows nothing. */
class Progress
{
public:
  explicit Progress(std::string title)
    : m_Title(std::move(title))
  {}

  Progress(const Progress &) = delete;
  Progress &
  operator=(const Progress &) = delete;
  ~Progress();

  void
  Show(double fraction);

  static void
  SetQuiet(bool quiet);

private:
  using Clock = std::chrono::steady_clock;

  std::string       m_Title;
  Clock::time_point m_Start{ Clock::now() };
  double            m_LastSeconds{};
  int               m_LastQuarter{};
  bool              m_HasBar{};
};

/** Shows the progress that the filter reports during the work. */
void
ShowProgress(ProcessObject & filter, const std::string & title, const std::function<void()> & work);

void
UpdateWithProgress(ProcessObject & filter, const std::string & title);
} // namespace itk::lot::cli

#endif
