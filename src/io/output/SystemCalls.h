#ifndef lot_io_output_SystemCalls_h
#define lot_io_output_SystemCalls_h

#include "itkTransport/Program.h"

#include <filesystem>
#include <string>
#include <vector>

/** What outputs need from the operating system, and the standard library lacks. */
namespace itk::lot
{
using Path = std::filesystem::path;

/** An open file's number, which is closed with this object. It is negative if the file could not be opened. */
class Descriptor
{
public:
  explicit Descriptor(int number)
    : m_Number(number)
  {}

  Descriptor(const Descriptor &) = delete;
  Descriptor &
  operator=(const Descriptor &) = delete;
  ~Descriptor();

  int
  Get() const
  {
    return m_Number;
  }

private:
  int m_Number;
};

/** A lock on a folder, which ends with this object or with the process, however that ends. It never waits. */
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

/** Gives the file the original's mode and, as far as this user may, its owner and group. */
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

/** Makes a write to a broken pipe, or past the limit on a file's size, fail rather than kill the process. */
void
IgnoreWriteSignals();
} // namespace itk::lot

#endif
