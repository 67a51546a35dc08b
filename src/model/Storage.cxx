#include "model/Storage.h"

#include "transport/Hash.h"

#include "transport/Solver.h"


namespace itk::lot
{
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
} // namespace itk::lot
