#include "Command.h"

#include "itkTransportMapWorker.h"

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
    const auto worker = TransportMapWorker::New();
    for (const std::string & job : m_Jobs)
    {
      worker->AddJob(job);
    }
    worker->Update();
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
