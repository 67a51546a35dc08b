#include "io/StagedOutput.h"

#include "transport/Error.h"

#include <algorithm>
#include <fstream>
#include <random>

namespace itk::lot
{
namespace fs = std::filesystem;

namespace
{
/** With links followed, and no "." or trailing separator. */
Path
Resolve(const Path & path)
{
  const Path resolved = fs::weakly_canonical(fs::absolute(path));
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

const char * const StagePrefix = ".itk-lot-";

/** A kill may have left one behind. */
bool
IsStage(const fs::directory_entry & entry)
{
  return entry.path().filename().string().rfind(StagePrefix, 0) == 0;
}

/** A hidden folder, removed with whatever is left in it. */
class Stage
{
public:
  Stage(const Path & parent, const Path & destination)
    : m_Path(parent / Text(StagePrefix, std::hex, std::random_device()(), std::random_device()()))
  {
    std::error_code error;
    fs::create_directories(m_Path, error);
    if (error)
    {
      Fail(destination.string(), ": cannot write there (", error.message(), ")");
    }
    fs::permissions(m_Path, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, error);
  }

  Stage(const Stage &) = delete;
  Stage &
  operator=(const Stage &) = delete;

  ~Stage()
  {
    std::error_code ignored;
    fs::remove_all(m_Path, ignored);
  }

  const Path &
  GetPath() const
  {
    return m_Path;
  }

private:
  Path m_Path;
};

void
Rename(const Path & from, const Path & to)
{
  std::error_code error;
  fs::rename(from, to, error);
  if (error)
  {
    Fail(to.string(), ": cannot write there (", error.message(), ")");
  }
}

/** Moves a folder's contents, with the named one last, since it refers to the others. */
void
MoveContents(const Path & from, const Path & to, const Path & last = {})
{
  const std::vector<Path> entries(fs::directory_iterator(from), {});
  for (const Path & entry : entries)
  {
    if (entry.filename() != last)
    {
      Rename(entry, to / entry.filename());
    }
  }
  if (!last.empty())
  {
    Rename(from / last, to / last);
  }
}

void
CheckWritable(const Path & destination)
{
  Path folder = Resolve(destination);
  while (!fs::exists(folder) || (folder == Resolve(destination) && !fs::is_directory(folder)))
  {
    folder = folder.parent_path();
  }
  const Stage trial(folder, destination);
}
} // namespace

void
CheckOutputFile(const Path & destination, const std::vector<Path> & inputs)
{
  if (destination.empty() || (fs::exists(destination) && !fs::is_regular_file(destination)))
  {
    Fail("\"", destination.string(), "\" cannot be the output, which must be a file");
  }
  for (std::size_t index = 0; index < inputs.size() && fs::exists(destination); ++index)
  {
    if (std::error_code missing; fs::equivalent(inputs[index], destination, missing))
    {
      Fail(destination.string(), ": this is an input, and would be overwritten; choose another name for the output");
    }
  }
  CheckWritable(destination);
}

void
CheckOutputFolder(const Path & destination)
{
  if (destination.empty() ||
      (fs::exists(destination) &&
       !(fs::is_directory(destination) && std::all_of(fs::directory_iterator(destination), {}, IsStage))))
  {
    Fail("\"", destination.string(), "\" cannot be the output, which must be a new or empty folder");
  }
  CheckWritable(destination);
}

void
WriteFileWhole(const Path & destination, const std::function<void(const Path &)> & write)
{
  if (fs::exists(destination) && !fs::is_regular_file(destination))
  {
    CheckOutputFile(destination);
  }
  const Path  resolved = Resolve(destination);
  const Stage stage(resolved.parent_path(), destination);
  Concerning(destination.string(), [&] { write(stage.GetPath() / resolved.filename()); });
  MoveContents(stage.GetPath(), resolved.parent_path(), resolved.filename());
}

void
WriteFolderWhole(const Path & destination, const std::function<void(const Path &)> & write)
{
  CheckOutputFolder(destination);
  const Path resolved = Resolve(destination);
  // An existing folder is kept, since it may be a mount point or somebody's working directory.
  const bool  exists = fs::exists(resolved);
  const Stage stage(exists ? resolved : resolved.parent_path(), destination);
  const Path  contents = stage.GetPath() / "contents";
  fs::create_directory(contents);
  write(contents);
  exists ? MoveContents(contents, resolved) : Rename(contents, resolved);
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
} // namespace itk::lot
