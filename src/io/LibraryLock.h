#ifndef lot_io_LibraryLock_h
#define lot_io_LibraryLock_h

#include <mutex>

namespace itk::lot
{
/** HDF5, NRRD and several other file libraries keep global state, so only one thread may be inside them. */
inline std::unique_lock<std::recursive_mutex>
LockFileLibraries()
{
  static std::recursive_mutex mutex;
  return std::unique_lock(mutex);
}
} // namespace itk::lot

#endif
