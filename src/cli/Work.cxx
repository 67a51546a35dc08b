#include "cli/Command.h"

#include "io/DiskStorage.h"

namespace itk::lot::cli
{
namespace
{
class WorkCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Require("JOBS", m_Jobs, "Files ending in .job, in a cache");
  }

  void
  Run() override
  {
    DoMapJobs({ m_Jobs.begin(), m_Jobs.end() }, Execution::WithDefaultThreads());
  }

private:
  std::vector<std::string> m_Jobs;
};
} // namespace

std::unique_ptr<Command>
MakeWorkCommand()
{
  return std::make_unique<WorkCommand>();
}
} // namespace itk::lot::cli
