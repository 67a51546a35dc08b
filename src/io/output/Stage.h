#ifndef lot_io_output_Stage_h
#define lot_io_output_Stage_h

#include "io/output/SystemCalls.h"

#include <mutex>
#include <optional>

namespace itk::lot
{
/** A private, hidden folder in which an output is written. It is removed with whatever is left in it. */
class Stage
{
public:
  /** The destination is named if the stage cannot be made. */
  Stage(const Path & parent, const Path & destination);
  Stage(const Stage &) = delete;
  Stage &
  operator=(const Stage &) = delete;
  ~Stage();

  const Path &
  GetPath() const
  {
    return m_Path;
  }

  /** Whether the path has a stage's name. */
  static bool
  IsStage(const Path & path);

  /** If the folder lies within one of this process's stages, makes it and returns true. */
  static bool
  MakeFolderIfStaged(const Path & folder);

  /** Removes the stages in the folder whose processes ran on this machine and were killed. */
  static void
  RemoveAbandoned(const Path & folder);

  /** Holds off RemoveAllBeforeExit, so that an output is not cut off while it is moved into place. */
  static std::unique_lock<std::mutex>
  DelayExit();

  /** Removes this process's stages while other threads still write. Those block at their next use of a stage. */
  static void
  RemoveAllBeforeExit();

private:
  Path                      m_Path;
  std::optional<FolderLock> m_Lock;
};

/** The absolute path, with links followed, and no "." or trailing separator. */
Path
Resolve(const Path & path);

/** Whether the path is the folder or lies within it. Both must be resolved. */
bool
IsWithin(const Path & path, const Path & folder);

/** Throws, with the destination's name, if there is an error. */
void
CheckWritten(const std::error_code & error, const Path & destination);
} // namespace itk::lot

#endif
