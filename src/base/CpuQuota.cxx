#include "base/CpuQuota.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <sstream>

namespace itk::lot
{
namespace
{
using Path = std::filesystem::path;

constexpr double Unlimited = std::numeric_limits<unsigned int>::max();

bool
ListsCpu(const std::string & controllers)
{
  return ("," + controllers + ",").contains(",cpu,");
}

/** Each line is NUMBER:CONTROLLERS:GROUP, and that of version 2 has no controllers. */
Path
FindOwnGroup(const Path & root, bool isVersion2)
{
  std::ifstream file(root / "proc/self/cgroup");
  std::string   number;
  std::string   controllers;
  std::string   group;
  while (std::getline(file, number, ':') && std::getline(file, controllers, ':') && std::getline(file, group))
  {
    if (isVersion2 ? controllers.empty() : ListsCpu(controllers))
    {
      return group;
    }
  }
  return {};
}

/** With no limit, version 1 gives -1 for the quota, and version 2 gives "max". */
double
ReadGroupQuota(const Path & folder, bool isVersion2)
{
  double quota = 0;
  double period = 0;
  if (isVersion2)
  {
    std::ifstream(folder / "cpu.max") >> quota >> period;
  }
  else
  {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? quota / period : Unlimited;
}

/** The least quota on the way from a mounted group down to this process's own. The line is one of mountinfo's:
 * NUMBER PARENT DEVICE GROUP FOLDER ... - TYPE SOURCE OPTIONS. */
double
ReadMountQuota(const Path & root, const std::string & line)
{
  std::istringstream fields(line);
  std::string        skipped;
  std::string        mountedGroup;
  std::string        mountPoint;
  std::string        type;
  std::string        options;
  fields >> skipped >> skipped >> skipped >> mountedGroup >> mountPoint;
  while (fields && skipped != "-")
  {
    fields >> skipped;
  }
  fields >> type >> skipped >> options;
  const bool isVersion2 = type == "cgroup2";
  if (!isVersion2 && !(type == "cgroup" && ListsCpu(options)))
  {
    return Unlimited;
  }
  const Path way = FindOwnGroup(root, isVersion2).lexically_relative(mountedGroup);
  if (way.empty() || *way.begin() == "..")
  {
    return Unlimited;
  }
  Path   folder = root / Path(mountPoint).relative_path();
  double least = ReadGroupQuota(folder, isVersion2);
  for (const Path & name : way)
  {
    folder /= name;
    least = std::min(least, ReadGroupQuota(folder, isVersion2));
  }
  return least;
}
} // namespace

std::optional<unsigned int>
ReadCpuQuota(const Path & root)
{
  std::ifstream mounts(root / "proc/self/mountinfo");
  double        least = Unlimited;
  for (std::string line; std::getline(mounts, line);)
  {
    least = std::min(least, ReadMountQuota(root, line));
  }
  return least < Unlimited ? std::optional(static_cast<unsigned int>(std::ceil(least))) : std::nullopt;
}
} // namespace itk::lot
