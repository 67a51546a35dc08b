#include "io/output/SystemCalls.h"

#include "base/Error.h"

#include <algorithm>
#include <csignal>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace itk::lot
{
namespace
{
void
Sync(const Path & path, int (*call)(int))
{
  // A folder may be writable but not readable, and some file systems cannot sync. Neither spoils what was written.
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.IsOpen() && call(file.Get()) != 0 && errno != EINVAL && errno != ENOTSUP && errno != ENOSYS)
  {
    Fail("it could not be written to the disk (", DescribeSystemError(), ")");
  }
}

bool
IsClosed(int number)
{
  return fcntl(number, F_GETFD) < 0;
}

int
OpenVanishingFile(const Path & folder)
{
  std::string name = (folder / "itk-lot-XXXXXX").string();
  const int   number = mkstemp(name.data());
  if (number >= 0)
  {
    unlink(name.c_str());
  }
  return number;
}
} // namespace

Descriptor::~Descriptor()
{
  if (IsOpen())
  {
    close(m_Handle);
  }
}

bool
Descriptor::IsOpen() const
{
  return m_Handle >= 0;
}

VanishingFile::VanishingFile(const Path & folder)
  : m_File(OpenVanishingFile(folder))
{}

std::size_t
VanishingFile::WriteSome(std::size_t offset, const char * bytes, std::size_t count) const
{
  return std::max<ssize_t>(0, pwrite(m_File.Get(), bytes, count, static_cast<off_t>(offset)));
}

std::size_t
VanishingFile::ReadSome(std::size_t offset, char * bytes, std::size_t count) const
{
  return std::max<ssize_t>(0, pread(m_File.Get(), bytes, count, static_cast<off_t>(offset)));
}

std::string
DescribeSystemError()
{
  return std::generic_category().message(errno);
}

FolderLock::FolderLock(const Path & path)
  : m_Folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC))
  , m_IsHeld(m_Folder.IsOpen() && flock(m_Folder.Get(), LOCK_EX | LOCK_NB) == 0)
{}

std::string
GetHostName()
{
  utsname system{};
  uname(&system);
  return system.nodename;
}

void
SyncToDisk(const std::vector<Path> & paths)
{
#ifdef __linux__
  // Each fsync waits for the disk. One syncfs waits once, but for other programs' files too.
  constexpr std::size_t mostSyncedOneByOne = 64;
  if (paths.size() > mostSyncedOneByOne)
  {
    Sync(paths.front(), syncfs);
    return;
  }
#endif
  for (const Path & path : paths)
  {
    Sync(path, fsync);
  }
}

void
CopyAccessRights(const Path & original, const Path & file)
{
  struct stat old = {};
  if (stat(original.c_str(), &old) != 0)
  {
    return;
  }
  constexpr auto sameOwner = static_cast<uid_t>(-1);
  const bool     keepsGroup =
    chown(file.c_str(), old.st_uid, old.st_gid) == 0 || chown(file.c_str(), sameOwner, old.st_gid) == 0;
  // One group's rights must not pass to another, whose members keep those that everybody had.
  constexpr int othersToGroup = 3;
  const mode_t  group = keepsGroup ? old.st_mode & S_IRWXG : (old.st_mode & S_IRWXO) << othersToGroup;
  chmod(file.c_str(), (old.st_mode & (S_IRWXU | S_IRWXO)) | group);
}

void
ReserveStandardStreams()
{
  for (const int stream : { STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO })
  {
    const int number = IsClosed(stream) ? open("/dev/null", O_RDONLY | O_CLOEXEC) : -1;
    // Another thread may have filled the gap meanwhile.
    if (number > STDERR_FILENO)
    {
      close(number);
    }
  }
}

bool
AreStandardOutputAndErrorClosed()
{
  return IsClosed(STDOUT_FILENO) && IsClosed(STDERR_FILENO);
}

bool
IsStandardErrorATerminal()
{
  return isatty(STDERR_FILENO) != 0;
}

std::vector<int>
ListStopSignals()
{
  return { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGUSR1, SIGUSR2 };
}

void
PrepareForWriting()
{
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}
} // namespace itk::lot
