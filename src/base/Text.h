#ifndef lot_base_Text_h
#define lot_base_Text_h

#include <array>
#include <charconv>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace itk::lot
{
template <typename... TParts>
std::string
Text(const TParts &... parts)
{
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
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

/** The shortest text that reads back as the same number, in any locale. */
template <typename TNumber>
std::string
FormatNumber(TNumber number)
{
  std::array<char, 32> text{};
  return { text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr };
}

template <typename TNumber>
std::optional<TNumber>
ParseNumber(const std::string & text)
{
  TNumber number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}
} // namespace itk::lot

#endif
