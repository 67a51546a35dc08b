#include "base/Text.h"

// An installed ITK has this header at the top, and a build tree in a folder.
#if __has_include("double-conversion.h")
#  include "double-conversion.h"
#else
#  include "double-conversion/double-conversion.h"
#endif

#include <algorithm>
#include <cmath>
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

std::optional<double>
ParseReal(const std::string & text)
{
  using Converter = double_conversion::StringToDoubleConverter;
  constexpr std::size_t longestWithShortInfinity = std::string_view("-inf").size();
  const char *          infinity = text.size() > longestWithShortInfinity ? "infinity" : "inf";
  const Converter       converter(Converter::ALLOW_CASE_INSENSITIVITY, 0, 0, infinity, "nan");
  int                   used = 0;
  const double          number = converter.StringToDouble(text.data(), static_cast<int>(text.size()), &used);
  if (text.empty() || text[0] == '+' || static_cast<std::size_t>(used) != text.size())
  {
    return std::nullopt;
  }
  const bool hasNonzeroDigit = text.find_first_of("123456789") < text.find_first_of("eE");
  const bool isOutOfRange = hasNonzeroDigit && (number == 0 || std::isinf(number));
  return isOutOfRange ? std::nullopt : std::optional(number);
}
} // namespace itk::lot
