#ifndef lot_io_output_SystemCalls_h
#define lot_io_output_SystemCalls_h

#include "itkTransport/Program.h"

#include <filesystem>
#include <string>
#include <vector>

/** What outputs need from the operating system, and the standard library lacks. POSIX and Windows have a file each. */
namespace itk::lot
{
using Path = std::filesystem::path;

#ifdef _WIN32
using SystemHandle = void *;
#else
using SystemHandle = int;
#endif

/** What the system gave for something opened, which is closed with this object. */
class Descriptor
{
public:
  explicit Descriptor(SystemHandle handle)
    : m_Handle(handle)
  {}

  Descriptor(const Descriptor &) = delete;
  Descriptor &
  operator=(const Descriptor &) = delete;
  ~Descriptor();

  bool
  IsOpen() const;

  SystemHandle
  Get() const
  {
    return m_Handle;
  }

private:
  SystemHandle m_Handle;
};

/** A file that vanishes with this object or with the process. Threads may use different parts of it at once. */
class VanishingFile
{
public:
  explicit VanishingFile(const Path & folder);

  bool
  IsOpen() const
  {
    return m_File.IsOpen();
  }

  /** Returns how many bytes were written, which may be fewer than asked, and is zero after an error. */
  std::size_t
  WriteSome(std::size_t offset, const char * bytes, std::size_t count) const;

  /** Returns how many bytes were read, in the same way. */
  std::size_t
  ReadSome(std::size_t offset, char * bytes, std::size_t count) const;

private:
  Descriptor m_File;
};

/** Why this thread's last system call failed. */
std::string
DescribeSystemError();

/** A lock on a folder, which ends with this object or with the process, however that ends. It never waits.
 * The folder may be renamed meanwhile, but only by adding an ending that starts with "@". */
class FolderLock
{
public:
  explicit FolderLock(const Path & path);

  /** False if somebody else holds the lock, or the file system has no locks. */
  bool
  IsHeld() const
  {
    return m_IsHeld;
  }

private:
  Descriptor m_Folder;
  bool       m_IsHeld;
};

std::string
GetHostName();

/** Waits until these files and folders, which share a file system, are on its disk. */
void
SyncToDisk(const std::vector<Path> & paths);

/** Gives the file the original's access rights and, as far as this user may, its owner and group. */
void
CopyAccessRights(const Path & original, const Path & file);

/** A new file takes the lowest free number, and would get whatever is printed to a closed standard stream. This gives
 * each such number to the null device, for reading only, so that printing still fails. */
void
ReserveStandardStreams();

bool
AreStandardOutputAndErrorClosed();

/** The signals by which a user, a terminal or a scheduler asks a program to stop. */
std::vector<int>
ListStopSignals();

/** Makes a write to a broken pipe, or past the limit on a file's size, fail rather than kill the process, and makes
 * Windows' console show UTF-8 and the progress bar. */
void
PrepareForWriting();
} // namespace itk::lot

#endif
