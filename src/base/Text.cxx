#include "base/Text.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace itk::lot
{
namespace
{
std::mutex     spellingMutex;
OptionSpelling chosenSpelling;

/** Inputs have setters of their own, and all other options go through SetOption. */
std::string
SpellForCpp(const std::string & name)
{
  const std::map<std::string, std::string> setters{ { "mask", "SetMask" },
                                                    { "reference-region", "SetReferenceRegion" },
                                                    { "target-region", "SetTargetRegionFileName" },
                                                    { "test", "SetTestCohort" } };
  const auto                               setter = setters.find(name);
  return setter != setters.end() ? setter->second : "the option " + name;
}
} // namespace

void
SetOptionSpelling(OptionSpelling spelling)
{
  const std::lock_guard lock(spellingMutex);
  chosenSpelling = std::move(spelling);
}

std::string
NameOption(const std::string & name)
{
  std::unique_lock     lock(spellingMutex);
  const OptionSpelling spelling = chosenSpelling ? chosenSpelling : SpellForCpp;
  lock.unlock();
  return spelling(name);
}

void
PrintOwnWords(std::ostream & stream, std::string_view words)
{
  constexpr std::string_view dashes = "--";
  std::size_t                printed = 0;
  for (std::size_t flag = words.find(dashes); flag != std::string_view::npos; flag = words.find(dashes, flag + 1))
  {
    const std::size_t name = flag + dashes.size();
    const std::size_t end = std::min(words.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", name), words.size());
    if ((flag == 0 || words[flag - 1] == ' ') && end > name && words[name] != '-')
    {
      stream << words.substr(printed, flag - printed) << NameOption(std::string(words.substr(name, end - name)));
      printed = end;
    }
  }
  stream << words.substr(printed);
}
} // namespace itk::lot
