#include "io/output/SystemCalls.h"

#include "base/Error.h"

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <random>

#include <windows.h>

namespace itk::lot
{
namespace
{
constexpr DWORD       ShareWithAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::size_t MostBytesAtOnce = 1 << 30;

template <typename TCall, typename TByte>
std::size_t
MoveBytes(TCall call, HANDLE file, std::uint64_t offset, TByte * bytes, std::size_t count)
{
  ULARGE_INTEGER halves{};
  halves.QuadPart = offset;
  OVERLAPPED place{};
  place.Offset = halves.u.LowPart;
  place.OffsetHigh = halves.u.HighPart;
  DWORD moved = 0;
  return call(file, bytes, static_cast<DWORD>(std::min(count, MostBytesAtOnce)), &moved, &place) ? moved : 0;
}

/** A folder that is held open could not have its files moved, so a named event stands for the lock. */
HANDLE
ClaimNameOf(const Path & folder)
{
  const std::wstring name = folder.filename().wstring();
  const std::wstring event = L"Global\\" + name.substr(0, name.find(L'@'));
  const HANDLE       claim = CreateEventW(nullptr, FALSE, FALSE, event.c_str());
  if (claim != nullptr && GetLastError() == ERROR_ALREADY_EXISTS)
  {
    CloseHandle(claim);
    return nullptr;
  }
  return claim;
}

bool
IsValid(HANDLE handle)
{
  return handle != nullptr && handle != INVALID_HANDLE_VALUE;
}
} // namespace

Descriptor::~Descriptor()
{
  if (IsOpen())
  {
    CloseHandle(m_Handle);
  }
}

bool
Descriptor::IsOpen() const
{
  return IsValid(m_Handle);
}

VanishingFile::VanishingFile(const Path & folder)
  : m_File(CreateFileW((folder / Text("itk-lot-", std::hex, std::random_device()(), std::random_device()())).c_str(),
                       GENERIC_READ | GENERIC_WRITE,
                       0,
                       nullptr,
                       CREATE_NEW,
                       FILE_FLAG_DELETE_ON_CLOSE,
                       nullptr))
{}

std::size_t
VanishingFile::WriteSome(std::size_t offset, const char * bytes, std::size_t count) const
{
  return MoveBytes(::WriteFile, m_File.Get(), offset, bytes, count);
}

std::size_t
VanishingFile::ReadSome(std::size_t offset, char * bytes, std::size_t count) const
{
  return MoveBytes(::ReadFile, m_File.Get(), offset, bytes, count);
}

std::string
DescribeSystemError()
{
  return std::system_category().message(static_cast<int>(GetLastError()));
}

FolderLock::FolderLock(const Path & path)
  : m_Folder(ClaimNameOf(path))
  , m_IsHeld(m_Folder.IsOpen())
{}

std::string
GetHostName()
{
  std::string name(MAX_COMPUTERNAME_LENGTH + 1, '\0');
  auto        size = static_cast<DWORD>(name.size());
  return name.substr(0, GetComputerNameA(name.data(), &size) ? size : 0);
}

void
SyncToDisk(const std::vector<Path> & paths)
{
  for (const Path & path : paths)
  {
    // Folders do not open in this way, and NTFS journals their changes itself.
    const Descriptor file(CreateFileW(path.c_str(), GENERIC_WRITE, ShareWithAll, nullptr, OPEN_EXISTING, 0, nullptr));
    if (file.IsOpen() && !FlushFileBuffers(file.Get()) && GetLastError() != ERROR_INVALID_FUNCTION &&
        GetLastError() != ERROR_NOT_SUPPORTED)
    {
      Fail("it could not be written to the disk (", DescribeSystemError(), ")");
    }
  }
}

void
CopyAccessRights(const Path & original, const Path & file)
{
  DWORD size = 0;
  GetFileSecurityW(original.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> rights(size);
  if (size > 0 && GetFileSecurityW(original.c_str(), DACL_SECURITY_INFORMATION, rights.data(), size, &size))
  {
    SetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, rights.data());
  }
}

void
ReserveStandardStreams()
{
  // Windows' runtime keeps the first three numbers for a process that starts without these streams.
}

bool
AreStandardOutputAndErrorClosed()
{
  return !IsValid(GetStdHandle(STD_OUTPUT_HANDLE)) && !IsValid(GetStdHandle(STD_ERROR_HANDLE));
}

bool
IsStandardErrorATerminal()
{
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::vector<int>
ListStopSignals()
{
  return { SIGINT, SIGTERM, SIGBREAK };
}

void
PrepareForWriting()
{
  // The console outlives this process, and gets its own code page back.
  static const UINT formerCodePage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(formerCodePage); });

  const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(console, &mode))
  {
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
}
} // namespace itk::lot
