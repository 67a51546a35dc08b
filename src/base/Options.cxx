#include "base/OptionKinds.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
Option
FindOption(const std::vector<Option> & options, const std::string & name)
{
  for (const Option & option : options)
  {
    if (option.name == name)
    {
      return option;
    }
  }
  Fail("there is no option ", name, "; the options are ", JoinTexts(ListOptionNames(options), ", "));
}

std::vector<std::string>
ListOptionNames(const std::vector<Option> & options)
{
  std::vector<std::string> names(options.size());
  std::ranges::transform(options, names.begin(), [](const Option & option) { return option.name; });
  return names;
}

std::vector<Option>
KeepThoseAffectingResults(std::vector<Option> options)
{
  std::erase_if(options, [](const Option & option) { return !option.affectsResult; });
  return options;
}

std::string
ListSettings(const std::vector<Option> & options, const std::string & indent)
{
  std::string text;
  for (const Option & option : options)
  {
    std::string value = option.get();
    std::ranges::replace(value, '\n', '\t');
    text += Text(indent, option.name, ": ", value, '\n');
  }
  return text;
}

Option
MemoryOption(double & gigabytes)
{
  const std::string range = "a size from 10MB, such as 500MB or 8GB; a bare number is in GB";
  const auto        set = [&gigabytes, range](const std::string & text) {
    const std::size_t end = std::min(text.find_first_of("KMGTkmgt "), text.size());
    std::string       unit = text.substr(std::min(text.find_first_not_of(' ', end), text.size()));
    std::ranges::transform(unit, unit.begin(), [](unsigned char letter) { return std::toupper(letter); });
    const std::size_t prefix = unit.empty() ? 2 : std::string("KMGT").find(unit[0]);
    const double      size =
      ParseNumber<double>(text.substr(0, end)).value_or(0) * std::pow(1000, static_cast<double>(prefix) - 2);
    if (!(size >= 0.01 && size <= 1e6) || (unit.size() > 1 && unit.substr(1) != "B" && unit.substr(1) != "IB"))
    {
      Fail("--memory must be ", range, ", not ", text);
    }
    gigabytes = size;
  };
  return { "memory",
           "The memory to use; what does not fit goes to temporary files",
           range,
           [&gigabytes] { return FormatNumber(gigabytes) + "GB"; },
           set };
}
} // namespace itk::lot
