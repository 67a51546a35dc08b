#ifndef lot_io_pet_Clock_h
#define lot_io_pet_Clock_h

#include <optional>
#include <string>

namespace itk::lot
{
constexpr double MillisecondsInSecond = 1000;
constexpr double SecondsInMinute = 60;
constexpr double SecondsInHour = 3600;
constexpr double SecondsInDay = 86400;

/** What a clock showed. */
struct ClockTime
{
  /** The field that it came from. */
  std::string name;
  /** Since midnight. */
  double             seconds{};
  std::optional<int> day{};
  /** The seconds by which the clock is ahead of UTC. */
  std::optional<double> zone{};
};

/** Takes HHMMSS.FFFFFF, with or without colons, and perhaps YYYYMMDD and +HHMM. It gives nothing if the time is
 * empty, and throws if a part is not valid. */
std::optional<ClockTime>
ParseClockTime(const std::string & name, std::string time, std::string date = {}, const std::string & zone = {});

/** Unless both have a date, they are taken to be within half a day of each other, so midnight may lie between. */
double
SecondsBetween(const ClockTime & earlier, const ClockTime & later);

/** Such as "52.5 min". */
std::string
DescribeSeconds(double seconds);
} // namespace itk::lot

#endif
