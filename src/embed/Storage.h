#ifndef lot_embed_Storage_h
#define lot_embed_Storage_h

#include "transport/TangentSpace.h"

#include <limits>
#include <memory>
#include <optional>

namespace itk::lot
{
/** Numbers on disk that last as long as this does. Threads may work on different parts. */
class ScratchFile
{
public:
  virtual ~ScratchFile() = default;

  virtual void
  Write(std::size_t first, const std::vector<float> & values) = 0;
  virtual void
  Read(std::size_t first, std::size_t count, float * values) const = 0;
};

/** Maps that outlast a run, under keys made from all that they depend on. Threads and processes may share one. */
class MapCache
{
public:
  virtual ~MapCache() = default;

  /** Nothing if the entry is absent or damaged. */
  virtual std::optional<std::vector<float>>
  Find(const std::string & key) const = 0;
  virtual void
  Keep(const std::string & key, const std::vector<float> & values) const = 0;

  /** Unless the entry exists, leaves a job from which any process can fill it. */
  virtual void
  Request(const TangentSpace & space, const Density & target) const = 0;
};

std::string
MakeMapKey(const TangentSpace & space, const Density & target);

/** Where a run keeps its data. By default, all in memory. */
struct Storage
{
  /** In bytes. */
  double                                        memory{ std::numeric_limits<double>::infinity() };
  std::function<std::unique_ptr<ScratchFile>()> makeScratchFile;
  std::shared_ptr<const MapCache>               cache;
  /** Whether others get a chance at each batch of maps first. */
  bool delegates{};
};
} // namespace itk::lot

#endif
