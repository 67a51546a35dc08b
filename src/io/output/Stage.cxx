#include "io/output/Stage.h"

#include "base/Error.h"

#include <algorithm>
#include <random>
#include <set>

namespace itk::lot
{
namespace fs = std::filesystem;

namespace
{
const char * const StagePrefix = ".itk-lot-";

struct LiveStages
{
  std::mutex     mutex;
  std::set<Path> paths;
};

LiveStages &
GetLiveStages()
{
  static LiveStages stages;
  return stages;
}

/** The ending of a stage that is locked for as long as its process lives. It names the machine, since a network file
 * system may not show one machine's locks to another. */
const std::string &
GetLockedEnding()
{
  static const std::string ending = "@" + GetHostName();
  return ending;
}
} // namespace

Stage::Stage(const Path & parent, const Path & destination)
  : m_Path(parent / Text(StagePrefix, std::hex, std::random_device()(), std::random_device()()))
{
  ReserveStandardStreams();
  const auto      delay = DelayExit();
  std::error_code error;
  fs::create_directories(m_Path, error);
  CheckWritten(error, destination);
  fs::permissions(m_Path, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, error);
  // The ending comes after the lock, so that a new stage is never taken for an abandoned one.
  if (m_Lock.emplace(m_Path).IsHeld())
  {
    const Path locked = Path(m_Path) += GetLockedEnding();
    fs::rename(m_Path, locked, error);
    m_Path = error ? m_Path : locked;
  }
  GetLiveStages().paths.insert(m_Path);
}

Stage::~Stage()
{
  const auto      delay = DelayExit();
  std::error_code ignored;
  fs::remove_all(m_Path, ignored);
  GetLiveStages().paths.erase(m_Path);
}

bool
Stage::IsStage(const Path & path)
{
  return path.filename().string().starts_with(StagePrefix);
}

bool
Stage::MakeFolderIfStaged(const Path & folder)
{
  const auto             delay = DelayExit();
  const std::set<Path> & stages = GetLiveStages().paths;
  if (std::ranges::none_of(stages, [&](const Path & stage) { return IsWithin(folder, stage); }))
  {
    return false;
  }
  std::error_code error;
  fs::create_directories(folder, error);
  CheckWritten(error, folder);
  return true;
}

void
Stage::RemoveAbandoned(const Path & folder)
{
  std::error_code ignored;
  for (const Path & entry : std::vector<Path>(fs::directory_iterator(folder, ignored), {}))
  {
    const bool isAbandoned =
      IsStage(entry) && entry.string().ends_with(GetLockedEnding()) && FolderLock(entry).IsHeld();
    if (isAbandoned)
    {
      fs::remove_all(entry, ignored);
    }
  }
}

std::unique_lock<std::mutex>
Stage::DelayExit()
{
  return std::unique_lock(GetLiveStages().mutex);
}

void
Stage::RemoveAllBeforeExit()
{
  GetLiveStages().mutex.lock();
  for (const Path & stage : GetLiveStages().paths)
  {
    // A thread that has begun a file may still create it, unless its folder has moved.
    const Path      discarded = stage.parent_path() / (StagePrefix + stage.filename().string());
    std::error_code error;
    fs::rename(stage, discarded, error);
    fs::remove_all(error ? stage : discarded, error);
  }
}

Path
Resolve(const Path & path)
{
  Path resolved = fs::weakly_canonical(fs::absolute(path));
  // That stops at a link whose target does not exist yet.
  constexpr int mostLinks = 40;
  for (int links = 0; links < mostLinks && fs::is_symlink(resolved); ++links)
  {
    resolved = fs::weakly_canonical(resolved.parent_path() / fs::read_symlink(resolved));
  }
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

bool
IsWithin(const Path & path, const Path & folder)
{
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

void
CheckWritten(const std::error_code & error, const Path & destination)
{
  if (error)
  {
    Fail(destination.string(), ": cannot write there (", error.message(), ")");
  }
}
} // namespace itk::lot
