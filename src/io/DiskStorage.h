#ifndef lot_io_DiskStorage_h
#define lot_io_DiskStorage_h

#include "base/Execution.h"
#include "embed/Storage.h"
#include "io/output/StagedOutput.h"

namespace itk::lot
{
/** Scratch files go in the system's temporary folder. Only this user can open them, and even a kill leaves none. */
Storage
OpenStorage(const StorageOptions & options, bool delegates = false);

std::shared_ptr<const MapCache>
OpenMapCache(const Path & folder);

/** Whether the path has the name of a map or a job in a cache. */
bool
IsCacheEntry(const Path & path);

/** Computes the maps that these job files ask for into the cache that holds them, and removes the files. One that has
 * gone already was done by somebody else. */
void
DoMapJobs(const std::vector<Path> & jobs, const Execution & execution);
} // namespace itk::lot

#endif
