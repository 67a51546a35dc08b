#include "base/Buffer.h"

#include <memory>

#ifdef __linux__
#  include <sys/mman.h>
#endif

namespace itk::lot
{
void
AdviseLargePages([[maybe_unused]] void * memory, [[maybe_unused]] std::size_t bytes)
{
#ifdef __linux__
  constexpr std::size_t smallPage = 4096;
  constexpr std::size_t largePage = 2 << 20;
  if (std::align(smallPage, largePage, memory, bytes) != nullptr)
  {
    madvise(memory, bytes, MADV_HUGEPAGE);
  }
#endif
}
} // namespace itk::lot
