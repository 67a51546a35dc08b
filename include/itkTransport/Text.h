#ifndef itkTransport_Text_h
#define itkTransport_Text_h

#include "LinearOptimalTransportExport.h"

#include <array>
#include <charconv>
#include <functional>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace itk::lot
{
/** An OptionSpelling turns an option's declared name, such as "use-total", into what a user would type or see. */
using OptionSpelling = std::function<std::string(const std::string &)>;

/** Sets how this process's errors, notes and reports name options. An empty spelling restores that of C++. */
LinearOptimalTransport_EXPORT void
SetOptionSpelling(OptionSpelling spelling);

/** Returns the option's name as the caller's interface spells it. */
LinearOptimalTransport_EXPORT std::string
NameOption(const std::string & name);

/** Prints the library's own words, with each word that starts with two dashes spelled by NameOption. */
LinearOptimalTransport_EXPORT void
PrintOwnWords(std::ostream & stream, std::string_view words);

/** Prints the parts into one string, in the classic locale. A C string is the library's own wording, and may name an
 * option by its flag, which PrintOwnWords respells. A std::string may be a user's text, and is never changed. */
template <typename... TParts>
std::string
Text(const TParts &... parts)
{
  std::ostringstream text;
  text.imbue(std::locale::classic());
  const auto print = [&text](const auto & part) {
    if constexpr (std::is_convertible_v<decltype(part), const char *>)
    {
      PrintOwnWords(text, part);
    }
    else
    {
      text << part;
    }
  };
  (print(parts), ...);
  return text.str();
}

inline std::string
JoinTexts(const std::vector<std::string> & texts, const std::string & separator)
{
  std::string joined;
  for (const std::string & text : texts)
  {
    joined += &text == texts.data() ? text : separator + text;
  }
  return joined;
}

/** Returns the shortest text that reads back as the same number, in any locale. */
template <typename TNumber>
std::string
FormatNumber(TNumber number)
{
  std::array<char, 32> text{};
  return { text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr };
}

/** Reads what std::from_chars would, which Apple's standard library has only for integers. */
LinearOptimalTransport_EXPORT std::optional<double>
ParseReal(const std::string & text);

/** Returns nothing unless the whole text is a number that the type can hold. */
template <typename TNumber>
std::optional<TNumber>
ParseNumber(const std::string & text)
{
  if constexpr (std::is_same_v<TNumber, double>)
  {
    return ParseReal(text);
  }
  else
  {
    static_assert(std::is_integral_v<TNumber>, "Real numbers are read as double.");
    TNumber number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
  }
}
} // namespace itk::lot

#endif
