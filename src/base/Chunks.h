#ifndef lot_base_Chunks_h
#define lot_base_Chunks_h

#include "base/Execution.h"

#include <algorithm>
#include <numeric>
#include <vector>

/** Voxelwise work is cut into fixed chunks, so that no result depends on the number of threads. */
namespace itk::lot
{
constexpr std::size_t ChunkSize = 4096;

inline std::size_t
CountChunks(std::size_t voxels)
{
  return (voxels + ChunkSize - 1) / ChunkSize;
}

/** Calls work(first, count) for each chunk. */
template <typename TWork>
void
ForEachChunk(std::size_t voxels, const Execution & execution, const TWork & work)
{
  // Long runs of memory let the processor fetch ahead.
  constexpr std::size_t taskSize = 8 * ChunkSize;
  execution.ForVoxels(voxels).ForEach((voxels + taskSize - 1) / taskSize, [&](std::size_t task) {
    const std::size_t end = std::min(voxels, (task + 1) * taskSize);
    for (std::size_t first = task * taskSize; first < end; first += ChunkSize)
    {
      work(first, std::min(ChunkSize, end - first));
    }
  });
}

/** The sum of work(first, count) over the chunks. */
template <typename TWork>
double
SumOverChunks(std::size_t voxels, const Execution & execution, const TWork & work)
{
  std::vector<double> sums(CountChunks(voxels));
  ForEachChunk(
    voxels, execution, [&](std::size_t first, std::size_t count) { sums[first / ChunkSize] = work(first, count); });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}
} // namespace itk::lot

#endif
