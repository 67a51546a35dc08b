#include "io/FileNames.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>

namespace itk::lot
{
using itksys::SystemTools;

bool
EndsWithAny(const Path & path, const std::vector<std::string> & endings)
{
  const std::string name = SystemTools::LowerCase(path.filename().string());
  return std::ranges::any_of(endings, [&](const std::string & ending) { return name.ends_with(ending); });
}

bool
IsHalfOfPair(const Path & path)
{
  return EndsWithAny(path, { ".hdr", ".hdr.gz", ".img", ".img.gz" });
}

std::optional<Path>
FindSibling(const Path & path, const std::string & ending)
{
  if (EndsWithAny(path, { ending, ending + ".gz" }))
  {
    return path;
  }
  // Where there are several, the one that is named most like this file belongs to it.
  const bool               isCompressed = EndsWithAny(path, { ".gz" });
  const Path               plain = isCompressed ? Path(path).replace_extension() : path;
  std::vector<std::string> spellings{ ending, SystemTools::UpperCase(ending) };
  std::vector<std::string> suffixes{ "", ".gz", ".GZ" };
  if (plain.extension() == SystemTools::UpperCase(plain.extension().string()))
  {
    std::swap(spellings.front(), spellings.back());
  }
  if (isCompressed)
  {
    std::swap(suffixes.front(), suffixes.back());
  }
  for (const std::string & spelling : spellings)
  {
    for (const std::string & suffix : suffixes)
    {
      std::error_code ignored;
      if (Path sibling = Path(plain).replace_extension(spelling + suffix); is_regular_file(sibling, ignored))
      {
        return sibling;
      }
    }
  }
  return std::nullopt;
}
} // namespace itk::lot
