#include "model/Storage.h"

#include "transport/Hash.h"
#include "transport/OptionKinds.h"
#include "transport/Solver.h"

#include <cmath>

namespace itk::lot
{
Option
MemoryOption(double & gigabytes)
{
  const std::string range = "a size from 10MB, such as 500MB or 8GB; a bare number is in GB";
  const auto        set = [&gigabytes, range](const std::string & text) {
    const std::size_t end = std::min(text.find_first_of("KMGTkmgt "), text.size());
    std::string       unit = text.substr(std::min(text.find_first_not_of(' ', end), text.size()));
    std::transform(unit.begin(), unit.end(), unit.begin(), [](unsigned char letter) { return std::toupper(letter); });
    const std::size_t prefix = unit.empty() ? 2 : std::string("KMGT").find(unit[0]);
    const double      size =
      ParseNumber<double>(text.substr(0, end)).value_or(0) * std::pow(1000, static_cast<double>(prefix) - 2);
    if (!(size >= 0.01 && size <= 1e6) || (unit.size() > 1 && unit.substr(1) != "B" && unit.substr(1) != "IB"))
    {
      Fail("the option memory must be ", range, ", not ", text);
    }
    gigabytes = size;
  };
  return { "memory",
           "The memory to use; what does not fit goes to temporary files",
           range,
           [&gigabytes] { return FormatNumber(gigabytes) + "GB"; },
           set };
}

std::string
MakeMapKey(const Density & reference, const Density & target, const MapOptions & options)
{
  Hash              hash;
  const std::string settings = Text("solver ", SolverVersion, '\n', ToText(options));
  hash.Add(settings.data(), settings.size());
  for (const Density * density : { &reference, &target })
  {
    const Grid & grid = density->grid;
    hash.Add(&grid.dimension, sizeof(grid.dimension));
    hash.Add(&grid.size, sizeof(grid.size));
    hash.Add(&grid.spacing, sizeof(grid.spacing));
    hash.Add(&grid.origin, sizeof(grid.origin));
    hash.Add(&grid.direction, sizeof(grid.direction));
    hash.Add(density->mass.data(), density->mass.size() * sizeof(float));
  }
  return hash.GetText();
}

std::vector<Option>
Declare(StorageOptions & options)
{
  std::vector<Option> declared{
    MemoryOption(options.memory),
    TextOption("cache", "A folder that keeps maps, so that a run can resume and others can share them", options.cache)
  };
  for (Option & option : declared)
  {
    option.affectsResult = false;
  }
  return declared;
}

std::vector<Option>
Declare(EmbeddingOptions & options)
{
  return Join(Declare(options.map), Declare(options.storage));
}
} // namespace itk::lot
