#include "io/pet/Clock.h"

#include "base/Error.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
std::optional<double>
ParseTimeOfDay(std::string text)
{
  constexpr std::size_t wholeDigits = 6;
  const std::size_t     digits = std::min(text.find_first_not_of("0123456789"), text.size());
  if (digits == 0 || digits % 2 == 1 || digits > wholeDigits || (digits < wholeDigits && digits < text.size()))
  {
    return std::nullopt;
  }
  text.resize(std::max(text.size(), wholeDigits), '0');
  const int    hours = std::stoi(text.substr(0, 2));
  const int    minutes = std::stoi(text.substr(2, 2));
  const double seconds = ParseNumber<double>(text.substr(4)).value_or(NAN);
  // A leap second is the sixty-first.
  return hours < 24 && minutes < 60 && seconds < 61
           ? std::optional(hours * SecondsInHour + minutes * SecondsInMinute + seconds)
           : std::nullopt;
}

/** Counts from a fixed day long ago. */
std::optional<int>
CountDays(const std::string & date)
{
  const int number = date.size() == 8 ? ParseNumber<int>(date).value_or(0) : 0;
  const int month = number / 100 % 100;
  const int day = number % 100;
  if (month < 1 || month > 12 || day < 1 || day > 31)
  {
    return std::nullopt;
  }
  // In a year that starts in March, the leap day comes last, and every five months have 153 days.
  const int year = number / 10000 - (month < 3 ? 1 : 0);
  return 365 * year + year / 4 - year / 100 + year / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day;
}
} // namespace

std::optional<ClockTime>
ParseClockTime(const std::string & name, std::string time, std::string date, const std::string & zone)
{
  if (time.empty())
  {
    return std::nullopt;
  }
  const std::string written = date + (date.empty() ? "" : " ") + time + zone;
  // With colons a part may have one digit, as the seconds have in dcm2niix's sidecars.
  time.insert(0, time.find(':') == 1 ? "0" : "");
  if (const std::size_t last = time.rfind(':');
      last != std::string::npos && std::min(time.find('.'), time.size()) == last + 2)
  {
    time.insert(last + 1, "0");
  }
  std::erase(time, ':');
  std::erase(date, '.');
  const auto seconds = ParseTimeOfDay(time);
  const auto day = CountDays(date);
  const auto offset = zone.empty() ? std::nullopt : ParseTimeOfDay(zone.substr(1));
  if (!seconds || (!date.empty() && !day) || (!zone.empty() && (!offset || (zone[0] != '+' && zone[0] != '-'))))
  {
    Fail(name, " is not a valid time: \"", written, "\"; correct it");
  }
  return ClockTime{ name, *seconds, day, offset && zone[0] == '-' ? std::optional(-*offset) : offset };
}

double
SecondsBetween(const ClockTime & earlier, const ClockTime & later)
{
  const double seconds =
    later.seconds - earlier.seconds - (earlier.zone && later.zone ? *later.zone - *earlier.zone : 0);
  return earlier.day && later.day ? seconds + SecondsInDay * (*later.day - *earlier.day)
                                  : std::remainder(seconds, SecondsInDay);
}

std::string
DescribeSeconds(double seconds)
{
  const bool isLong = std::abs(seconds) > 2 * SecondsInDay;
  return Text(std::round(10 * seconds / (isLong ? SecondsInDay : SecondsInMinute)) / 10, isLong ? " days" : " min");
}
} // namespace itk::lot
