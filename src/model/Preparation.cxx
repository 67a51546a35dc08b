#include "model/Preparation.h"

#include "transport/Error.h"
#include "transport/Pushforward.h"

namespace itk::lot
{
Preparation
FitPreparation(const Cohort & cohort, const Execution &)
{
  if (cohort.empty())
  {
    Fail("the cohort has no images");
  }
  Preparation preparation;
  Concerning(cohort[0].name, [&] { preparation.grid = Straighten(cohort[0].image->GetGrid()); });
  return preparation;
}

Density
Prepare(const Preparation & preparation, const Scan & scan, const Execution & execution)
{
  Density density;
  Concerning(scan.name, [&] {
    density = ToDensity(scan.image->Load());
    if (density.grid.dimension != preparation.grid.dimension)
    {
      Fail("the image is ", density.grid.dimension, "D, but the others are ", preparation.grid.dimension, "D");
    }
    if (!IsSameGrid(density.grid, preparation.grid))
    {
      Fail("the image is not on the grid of the others");
    }
    density = Regrid(density, preparation.grid, execution);
  });
  return density;
}
} // namespace itk::lot
