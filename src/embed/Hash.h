#ifndef lot_embed_Hash_h
#define lot_embed_Hash_h

#include "base/Text.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <iomanip>

namespace itk::lot
{
/** A 128-bit checksum of everything added. It guards against accidents, not against forgery. */
class Hash
{
public:
  Hash()
  {
    XXH3_128bits_reset(&m_State);
  }

  void
  Add(const void * data, std::size_t bytes)
  {
    XXH3_128bits_update(&m_State, data, bytes);
  }

  std::string
  GetText() const
  {
    const XXH128_hash_t digest = XXH3_128bits_digest(&m_State);
    return Text(std::hex, std::setfill('0'), std::setw(16), digest.high64, std::setw(16), digest.low64);
  }

private:
  XXH3_state_t m_State{};
};
} // namespace itk::lot

#endif
