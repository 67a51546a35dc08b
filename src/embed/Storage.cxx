#include "embed/Storage.h"

#include "base/Text.h"
#include "embed/Hash.h"

namespace itk::lot
{
std::string
MakeMapKey(const TangentSpace & space, const Density & target)
{
  Hash              hash;
  const std::string settings = Text("solver ",
                                    SolverVersion,
                                    '\n',
                                    ToText(space.GetOptions()),
                                    space.HoldsTotals() ? FormatNumber(target.total / space.GetTemplate().total) : "");
  hash.Add(settings.data(), settings.size());
  for (const Density * density : { &space.GetTemplate(), &target })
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
