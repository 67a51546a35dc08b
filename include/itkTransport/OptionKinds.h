#ifndef itkTransport_OptionKinds_h
#define itkTransport_OptionKinds_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/Error.h"
#include "itkTransport/Options.h"

#include <algorithm>
#include <limits>
#include <type_traits>

namespace itk::lot
{
template <typename TNumber>
Option
NumberOption(const std::string & name, const std::string & help, TNumber & value, TNumber lowest, TNumber highest)
{
  const std::string range =
    Text(std::is_integral_v<TNumber> ? "a whole number" : "a number", " from ", lowest, " to ", highest);
  const auto set = [=, &value](const std::string & text) {
    const auto number = ParseNumber<TNumber>(text);
    if (!number || !(*number >= lowest && *number <= highest))
    {
      Fail(NameOption(name), " must be ", range, ", not ", text);
    }
    value = *number;
  };
  return { name, help, range, [&value] { return FormatNumber(value); }, set };
}

/** Declares a number that may be left open, which is zero in the struct and `word` in text. */
template <typename TNumber>
Option
NumberOrWordOption(const std::string & name,
                   const std::string & help,
                   TNumber &           value,
                   TNumber             lowest,
                   TNumber             highest,
                   const std::string & word)
{
  const Option number = NumberOption(name, help, value, lowest, highest);
  const auto   set = [=, &value](const std::string & text) {
    if (text == word)
    {
      value = 0;
      return;
    }
    number.set(text);
  };
  return { name, help, word + ", or " + number.range, [=, &value] { return value == 0 ? word : number.get(); }, set };
}

/** The words name the enumeration's values, in order. */
template <typename TEnum>
Option
ChoiceOption(const std::string & name, const std::string & help, TEnum & value, const std::vector<std::string> & words)
{
  const std::string range = JoinTexts(words, "|");
  const auto        get = [=, &value] {
    const auto index = static_cast<std::size_t>(value);
    return index < words.size() ? words[index] : FormatNumber(index);
  };
  const auto set = [=, &value](const std::string & text) {
    const auto found = std::find(words.begin(), words.end(), text == "center" ? "centre" : text);
    if (found == words.end())
    {
      Fail(NameOption(name), " must be one of ", range, ", not ", text);
    }
    value = static_cast<TEnum>(found - words.begin());
  };
  return { name, help, range, get, set };
}

inline Option
FlagOption(const std::string & name, const std::string & help, bool & value)
{
  Option option = ChoiceOption(name, help, value, { "no", "yes" });
  option.isFlag = true;
  return option;
}

inline Option
TextOption(const std::string & name, const std::string & help, std::string & value)
{
  return { name, help, "text", [&value] { return value; }, [&value](const std::string & text) { value = text; } };
}

inline Option
ListOption(const std::string & name, const std::string & help, std::vector<std::string> & values)
{
  const auto get = [&values] { return JoinTexts(values, "\n"); };
  const auto set = [&values](const std::string & text) {
    values.clear();
    std::istringstream lines(text);
    for (std::string line; std::getline(lines >> std::ws, line);)
    {
      values.push_back(line);
    }
  };
  Option option{ name, help, "one or more", get, set };
  option.isList = true;
  return option;
}

inline Option
CategoricalOption(std::vector<std::string> & columns)
{
  return ListOption("categorical", "Columns whose numbers are names of groups", columns);
}

LinearOptimalTransport_EXPORT Option
MemoryOption(double & gigabytes);

inline Option
SeedOption(unsigned int & seed)
{
  return NumberOption("seed", "The seed of the random numbers", seed, 0U, std::numeric_limits<unsigned int>::max());
}

inline std::vector<Option>
Join(std::vector<Option> first, const std::vector<Option> & second)
{
  first.insert(first.end(), second.begin(), second.end());
  return first;
}
} // namespace itk::lot

#endif
