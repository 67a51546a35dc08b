#include "cohort/Spelling.h"

#include "base/Error.h"

#include <algorithm>
#include <memory>
#include <utf8proc.h>

namespace itk::lot
{
std::string
Canonical(const std::string & text)
{
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void *)> folded(
    utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t *>(text.c_str())), std::free);
  if (!folded || text.contains('\0'))
  {
    Fail("the text is not UTF-8; save a table as \"CSV UTF-8\"");
  }
  std::string canonical = reinterpret_cast<const char *>(folded.get());
  std::erase_if(canonical, [](char letter) { return letter == ' ' || letter == '\t'; });
  return canonical;
}
} // namespace itk::lot
