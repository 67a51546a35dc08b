#include "itkTransportThreads.h"

#include "base/OptionKinds.h"
#include "base/Threads.h"

namespace itk
{
lot::Option
lot::DeclareThreads(unsigned int & threads)
{
  constexpr unsigned int most = 1024;
  return NumberOrWordOption(
    "threads", "Threads to use; all is what the affinity, cgroups and Slurm allow", threads, 1U, most, "all");
}

std::string
TransportThreads::Choose(const std::string & threads)
{
  unsigned int      count = 0;
  const lot::Option option = lot::DeclareThreads(count);
  option.set(threads);
  count = lot::ExchangeThreadsOfCaller(count);
  return option.get();
}
} // namespace itk
