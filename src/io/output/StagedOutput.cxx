#include "io/output/StagedOutput.h"

#include "base/Error.h"
#include "io/DiskStorage.h"
#include "io/output/InputParts.h"
#include "io/output/Stage.h"

#include <algorithm>
#include <fstream>

namespace itk::lot
{
namespace fs = std::filesystem;

namespace
{
/** A folder that a process makes inside an output folder while it moves its files in. Only one can make it. */
const char * const ClaimName = ".itk-lot.claim";

std::vector<Path>
ListFolder(const Path & folder)
{
  return { fs::directory_iterator(folder), {} };
}

void
Rename(const Path & from, const Path & to)
{
  std::error_code error;
  fs::rename(from, to, error);
  CheckWritten(error, to);
}

/** Subfolders are merged, since a cache may have the name of one. */
void
MoveContents(const Path & from, const Path & to)
{
  for (const Path & entry : ListFolder(from))
  {
    const Path target = to / entry.filename();
    if (fs::is_directory(target) && fs::is_directory(entry))
    {
      MoveContents(entry, target);
    }
    else
    {
      Rename(entry, target);
    }
  }
}

/** Whether the entry is something other than a stage, a cache or a folder that holds only such things. */
bool
IsOccupant(const Path & entry)
{
  if (Stage::IsStage(entry) || IsCacheEntry(entry))
  {
    return false;
  }
  std::error_code              isNoFolder;
  const fs::directory_iterator inside(entry, isNoFolder);
  return isNoFolder || entry.filename() == ClaimName || std::any_of(inside, {}, IsOccupant);
}

void
CheckVacant(const Path & destination, bool hasClaim)
{
  const std::string refusal =
    Text('"', destination.string(), "\" cannot be the output, which must be a new or empty folder");
  if (destination.empty() || (fs::exists(destination) && !fs::is_directory(destination)))
  {
    Fail(refusal);
  }
  for (const Path & entry : fs::exists(destination) ? ListFolder(destination) : std::vector<Path>())
  {
    if (!(hasClaim && entry.filename() == ClaimName) && IsOccupant(entry))
    {
      Fail(refusal, "; it holds ", entry.filename().string());
    }
  }
}

void
MoveIntoExistingFolder(const Path & contents, const Path & destination)
{
  const Path      claim = destination / ClaimName;
  std::error_code error;
  if (!fs::create_directory(claim, error))
  {
    CheckWritten(error, destination);
    Fail(destination.string(), ": another run is writing there; give each run a new or empty folder");
  }
  try
  {
    CheckVacant(destination, true);
    MoveContents(contents, destination);
  }
  catch (...)
  {
    fs::remove(claim, error);
    throw;
  }
  fs::remove(claim, error);
}

void
MoveFolderIntoPlace(const Path & contents, const Path & destination)
{
  const auto delay = Stage::DelayExit();
  // An existing folder is kept, since it may be a mount point or somebody's working directory.
  if (!fs::exists(destination))
  {
    std::error_code error;
    fs::rename(contents, Resolve(destination), error);
    if (!error || !fs::is_directory(destination))
    {
      CheckWritten(error, destination);
      return;
    }
  }
  MoveIntoExistingFolder(contents, destination);
}

void
CheckWritable(const Path & destination)
{
  const Path resolved = Resolve(destination);
  Path       folder = fs::is_directory(resolved) ? resolved : resolved.parent_path();
  while (!fs::exists(folder))
  {
    folder = folder.parent_path();
  }
  const Stage trial(folder, destination);
  Stage::RemoveAbandoned(resolved);
  Stage::RemoveAbandoned(resolved.parent_path());
}

void
CheckIsFileOrNew(const Path & destination)
{
  if (destination.empty() || (fs::exists(destination) && !fs::is_regular_file(destination)))
  {
    Fail("\"", destination.string(), "\" cannot be the output, which must be a file");
  }
}

void
WriteFile(const Path & destination, const std::function<void(const Path &)> & write, bool syncs)
{
  CheckIsFileOrNew(destination);
  const Path resolved = Resolve(destination);
  // A file of a staged folder is synced and moved with that folder.
  if (Stage::MakeFolderIfStaged(resolved.parent_path()))
  {
    Concerning(resolved.filename().string(), [&] { write(resolved); });
    return;
  }
  const auto sync = [&](const Path & path) {
    if (syncs)
    {
      Concerning(destination.string(), [&] { SyncToDisk({ path }); });
    }
  };
  const Stage stage(resolved.parent_path(), destination);
  const Path  staged = stage.GetPath() / resolved.filename();
  Concerning(destination.string(), [&] { write(staged); });
  sync(staged);
  CopyAccessRights(resolved, staged);
  Rename(staged, resolved);
  sync(resolved.parent_path());
}
} // namespace

void
CheckOutputFile(const Path & destination, const std::vector<Path> & inputs)
{
  CheckIsFileOrNew(destination);
  for (const Path & input : inputs)
  {
    if (std::error_code missing; fs::equivalent(input, destination, missing))
    {
      Fail(destination.string(), ": this is an input, and would be overwritten; choose another name for the output");
    }
    if (IsPartOfInput(destination, input))
    {
      Fail(destination.string(),
           ": this is an input, as part of ",
           input.string(),
           ", and would be overwritten; choose another name for the output");
    }
  }
  CheckWritable(destination);
}

void
CheckOutputFolder(const Path & destination)
{
  CheckVacant(destination, false);
  CheckWritable(destination);
}

void
WriteFileWhole(const Path & destination, const std::function<void(const Path &)> & write)
{
  WriteFile(destination, write, true);
}

void
WriteFolderWhole(const Path & destination, const std::function<void(const Path &)> & write)
{
  CheckVacant(destination, false);
  const Path resolved = Resolve(destination);
  if (Stage::MakeFolderIfStaged(resolved))
  {
    write(resolved);
    return;
  }
  CheckWritable(destination);
  const Stage stage(fs::exists(resolved) ? resolved : resolved.parent_path(), destination);
  const Path  contents = stage.GetPath() / "contents";
  fs::create_directory(contents);
  write(contents);
  std::vector<Path> written{ contents };
  written.insert(written.end(), fs::recursive_directory_iterator(contents), {});
  Concerning(destination.string(), [&] { SyncToDisk(written); });
  MoveFolderIntoPlace(contents, destination);
  Concerning(destination.string(), [&] { SyncToDisk({ resolved, resolved.parent_path() }); });
}

void
WriteBytes(const Path & staged, const std::vector<std::string_view> & parts)
{
  std::ofstream file(staged, std::ios::binary);
  for (const std::string_view part : parts)
  {
    file << part;
  }
  file.close();
  if (!file)
  {
    Fail("the file could not be written; is the disk full?");
  }
}

void
WriteText(const Path & destination, const std::string & text)
{
  WriteFileWhole(destination, [&](const Path & staged) { WriteBytes(staged, { text }); });
}

void
WriteWithoutSync(const Path & destination, const std::vector<std::string_view> & parts)
{
  const auto write = [&](const Path & staged) { WriteBytes(staged, parts); };
  WriteFile(destination, write, false);
}
} // namespace itk::lot
