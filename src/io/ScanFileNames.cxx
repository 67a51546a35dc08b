#include "io/ScanFileNames.h"

#include "base/Text.h"
#include "io/FileNames.h"
#include "io/images/ImageFile.h"
#include "io/tables/Records.h"

#include <regex>
#include <set>

namespace itk::lot
{
namespace
{
/** This leaves room for a number and an ending within the usual limit of 255 bytes. */
constexpr std::size_t LongestScanName = 200;

struct NameParts
{
  std::vector<std::string> folders;
  /** It is empty if the scan has no name worth keeping. */
  std::string stem;
};

std::string
RemoveImageEnding(Path name)
{
  if (HasImageEnding(name) || EndsWithAny(name, { ".dcm", ".ima" }))
  {
    name = (EndsWithAny(name, { ".gz" }) ? name.stem() : name).stem();
  }
  return name.string();
}

NameParts
SplitScanName(const std::string & name)
{
  static const std::regex inMemory("image [0-9]+");
  static const std::regex volume("(.*),([0-9]+)");
  static const std::regex step(R"([^/\\]+)");
  static const std::regex forbidden(R"(^\.|[<>:"|?*[:cntrl:]])");
  constexpr std::size_t   longestPath = 4096;
  if (name.size() > longestPath || !IsUtf8Text(name) || std::regex_match(name, inMemory))
  {
    return {};
  }
  NameParts parts;
  for (std::sregex_token_iterator part(name.begin(), name.end(), step), end; part != end; ++part)
  {
    if (*part != "." && *part != "..")
    {
      parts.folders.push_back(std::regex_replace(part->str(), forbidden, "_"));
    }
  }
  if (parts.folders.empty())
  {
    return {};
  }
  const std::string file = parts.folders.back();
  parts.folders.pop_back();
  std::smatch numbered;
  parts.stem = std::regex_match(file, numbered, volume) ? RemoveImageEnding(numbered.str(1)) + '-' + numbered.str(2)
                                                        : RemoveImageEnding(file);
  return parts;
}
} // namespace

std::vector<std::string>
NameScanFiles(const Cohort & cohort)
{
  std::vector<NameParts>                          parts;
  std::map<std::string, std::vector<std::size_t>> namesakes;
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    parts.push_back(SplitScanName(cohort[row].name));
    namesakes[Canonical(parts.back().stem)].push_back(row);
  }
  std::vector<std::string> names(cohort.size());
  std::set<std::string>    taken;
  std::set<std::size_t>    repeats;
  for (const auto & [key, rows] : namesakes)
  {
    std::map<std::string, std::size_t> scansInFolder;
    for (const std::size_t row : rows)
    {
      for (const std::string & folder : std::set(parts[row].folders.begin(), parts[row].folders.end()))
      {
        ++scansInFolder[folder];
      }
    }
    for (const std::size_t row : rows)
    {
      std::string & name = names[row];
      for (const std::string & folder : parts[row].folders)
      {
        name += scansInFolder[folder] < rows.size() ? folder + '_' : "";
      }
      name += parts[row].stem;
      if (key.empty() || name.size() > LongestScanName)
      {
        name = "scan-" + Numbered(row, cohort.size());
      }
      if (!taken.insert(Canonical(name)).second)
      {
        repeats.insert(row);
      }
    }
  }
  // These come last, so that a number never takes another scan's own name.
  std::map<std::string, std::size_t> lastNumbers;
  for (const std::size_t row : repeats)
  {
    const std::string name = names[row];
    std::size_t &     number = lastNumbers.emplace(Canonical(name), 1).first->second;
    while (!taken.insert(Canonical(names[row])).second)
    {
      names[row] = Text(name, '-', ++number);
    }
  }
  return names;
}
} // namespace itk::lot
