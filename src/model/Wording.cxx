#include "model/Wording.h"

#include "transport/Error.h"

#include <utf8proc.h>

#include <algorithm>
#include <iomanip>
#include <memory>

namespace itk::lot
{
std::string
ListNames(const std::vector<std::string> & names)
{
  constexpr std::size_t most = 12;
  const std::string list = JoinTexts({ names.begin(), names.size() > most ? names.begin() + most : names.end() }, ", ");
  return names.size() > most ? Text(list, " and ", names.size() - most, " more") : list;
}

std::string
Percent(double share)
{
  return Text(std::fixed, std::setprecision(1), 100 * share, '%');
}

std::string
Canonical(const std::string & text)
{
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void *)> folded(
    utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t *>(text.c_str())), std::free);
  if (!folded || text.find('\0') != std::string::npos)
  {
    Fail("the text is not UTF-8; save a table as \"CSV UTF-8\"");
  }
  std::string canonical = reinterpret_cast<const char *>(folded.get());
  canonical.erase(
    std::remove_if(canonical.begin(), canonical.end(), [](char letter) { return letter == ' ' || letter == '\t'; }),
    canonical.end());
  return canonical;
}
} // namespace itk::lot
