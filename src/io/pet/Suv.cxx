#include "io/pet/Suv.h"

#include "base/Error.h"
#include "io/pet/Clock.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

namespace itk::lot
{
namespace
{
constexpr double Kilo = 1e3;
constexpr double Mega = 1e6;

/** These admit anything from a mouse to a therapy. */
constexpr double LeastKilograms = 0.01;
constexpr double MostKilograms = 500;
constexpr double LeastMegabecquerels = 0.1;
constexpr double MostMegabecquerels = 1e4;
constexpr double LeastMegabecquerelsPerKilogram = 0.05;
/** Small animals get far more for their weight, so they count as one kilogram. */
constexpr double MostMegabecquerelsPerKilogram = 150;

constexpr double ShortestHalfLife = SecondsInMinute;
constexpr double LongestHalfLife = 10 * SecondsInDay;
constexpr double HalfLifeTolerance = 0.03;
constexpr double MostHalfLives = 8;
/** A dynamic scan is started shortly before the injection. */
constexpr double LongestLead = 5 * SecondsInMinute;

struct Nuclide
{
  const char * symbol;
  const char * element;
  const char * mass;
  double       halfLife;
};

constexpr std::array<Nuclide, 10> Nuclides{ {
  { "c", "carbon", "11", 1221.8 },
  { "n", "nitrogen", "13", 597.9 },
  { "o", "oxygen", "15", 122.24 },
  { "f", "fluorine", "18", 6586.2 },
  { "cu", "copper", "62", 580.4 },
  { "cu", "copper", "64", 45724 },
  { "ga", "gallium", "68", 4062.6 },
  { "rb", "rubidium", "82", 75.45 },
  { "zr", "zirconium", "89", 282276 },
  { "i", "iodine", "124", 360806 },
} };

std::string
SimplifyUnit(std::string unit)
{
  std::erase(unit, ' ');
  return itksys::SystemTools::LowerCase(unit);
}
} // namespace

double
Reading::Require() const
{
  if (!value)
  {
    Fail(name, " is missing; add it, since it cannot be guessed");
  }
  return *value;
}

double
DivideWeightByDose(const Reading & weight, const Reading & dose)
{
  const double kilograms = weight.Require();
  const double megabecquerels = dose.Require() / Mega;
  if (!(kilograms >= LeastKilograms && kilograms <= MostKilograms))
  {
    Fail(weight.name, " gives a body weight of ", kilograms, " kg, which is not plausible; correct it or its unit");
  }
  if (!(megabecquerels >= LeastMegabecquerels && megabecquerels <= MostMegabecquerels))
  {
    Fail(dose.name, " gives a dose of ", megabecquerels, " MBq, which is not plausible; correct it or its unit");
  }
  if (megabecquerels < LeastMegabecquerelsPerKilogram * kilograms ||
      megabecquerels > MostMegabecquerelsPerKilogram * std::max(kilograms, 1.0))
  {
    Fail(dose.name,
         " and ",
         weight.name,
         " give a dose of ",
         megabecquerels,
         " MBq for a body weight of ",
         kilograms,
         " kg, which is not plausible; correct the wrong one or its unit");
  }
  return Kilo * kilograms / (Mega * megabecquerels);
}

std::optional<double>
LookUpHalfLife(const std::string & nuclide)
{
  std::string letters;
  std::string digits;
  for (const unsigned char each : nuclide)
  {
    letters.append(std::isalpha(each) != 0 ? 1 : 0, static_cast<char>(std::tolower(each)));
    digits.append(std::isdigit(each) != 0 ? 1 : 0, static_cast<char>(each));
  }
  for (const Nuclide & known : Nuclides)
  {
    if (digits == known.mass && (letters == known.symbol || letters == known.element))
    {
      return known.halfLife;
    }
  }
  return std::nullopt;
}

double
CheckHalfLife(const Reading & halfLife, const std::string & nuclide)
{
  const double seconds = halfLife.Require();
  if (const auto known = LookUpHalfLife(nuclide); known && !(std::abs(seconds / *known - 1) <= HalfLifeTolerance))
  {
    Fail(halfLife.name,
         " gives a half-life of ",
         seconds,
         " s, but that of ",
         nuclide,
         " is ",
         *known,
         " s; correct the wrong one");
  }
  if (!(seconds >= ShortestHalfLife && seconds <= LongestHalfLife))
  {
    Fail(halfLife.name, " gives a half-life of ", seconds, " s, which is not plausible; give it in seconds");
  }
  return seconds;
}

void
CheckUptakeTime(double seconds, const std::string & injection, const std::string & time, std::optional<double> halfLife)
{
  if (seconds <= -LongestLead)
  {
    Fail("the uptake time is negative: ",
         injection,
         " puts the injection ",
         DescribeSeconds(-seconds),
         " after ",
         time,
         "; correct the wrong one");
  }
  if (halfLife && !IsWithinUsefulLife(seconds, *halfLife))
  {
    Fail("the uptake time is not plausible: ",
         injection,
         " puts the injection ",
         DescribeSeconds(seconds),
         " before ",
         time,
         ", but the half-life is only ",
         *halfLife,
         " s; correct the wrong one");
  }
}

bool
IsWithinUsefulLife(double seconds, double halfLife)
{
  return seconds <= MostHalfLives * halfLife;
}

double
FindMeanActivityTime(double duration, double halfLife)
{
  const double rate = std::log(2.0) / halfLife;
  return duration > 0 ? std::log(rate * duration / -std::expm1(-rate * duration)) / rate : 0;
}

std::optional<double>
ParseActivityUnit(const std::string & unit)
{
  // Millibecquerels and megacuries are not used, so letter case tells nothing. Micro has two signs in Unicode.
  static const std::map<std::string, double> units{
    { "bq", 1 },     { "kbq", Kilo }, { "mbq", Mega },      { "gbq", 1e9 },       { "nci", 37 },
    { "uci", 37e3 }, { "mci", 37e6 }, { "\u00b5ci", 37e3 }, { "\u03bcci", 37e3 }, { "ci", 37e9 },
  };
  const auto found = units.find(SimplifyUnit(unit));
  return found == units.end() ? std::nullopt : std::optional(found->second);
}

std::optional<double>
ParseConcentrationUnit(const std::string & unit)
{
  const std::string simple = SimplifyUnit(unit);
  for (const char * volume : { "/ml", "ml", "/cc", "/cm3", "/cm^3", "/ccm" })
  {
    if (simple.ends_with(volume))
    {
      return ParseActivityUnit(simple.substr(0, simple.rfind(volume)));
    }
  }
  return std::nullopt;
}

void
RequireBodyWeightSuv(const std::string & name, const std::string & kind)
{
  if (const std::string simple = SimplifyUnit(kind); !simple.empty() && simple != "bw" && !simple.contains("suvbw"))
  {
    Fail(name, " is ", kind, ", so the values are an SUV, but not by body weight; export the scan in Bq/ml");
  }
}
} // namespace itk::lot
