#include "prepare/PairPreparation.h"

#include "base/Error.h"
#include "prepare/PreparationFit.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
bool
AsksForNothing(const Cohort & pair, const PreparationSetup & setup)
{
  const PreparationOptions & options = setup.options;
  return options.align == Alignment::None && options.spacing == 0 && options.smooth == 0 && !setup.mask &&
         !setup.referenceRegion &&
         std::ranges::none_of(pair, [](const Scan & scan) { return scan.mask || scan.fwhm > 0; });
}
} // namespace

std::array<Raster, 2>
PreparePair(const Cohort &               pair,
            const PreparationSetup &     setup,
            Notes &                      notes,
            const Execution &            execution,
            std::array<std::string, 2> * units)
{
  if (pair.size() != 2)
  {
    Fail("a pair is two images, not ", pair.size());
  }
  if (!setup.space.empty())
  {
    Fail("a pair stays in its first scan's space, so --space cannot apply; prepare the two in that space first");
  }
  // Each is needed several times, so it is read once.
  Cohort                                    held = pair;
  std::array<Raster, 2>                     images;
  std::vector<double>                       negativeShares(2);
  std::vector<double>                       outsideShares(2);
  std::array<double, 2>                     sums{};
  std::array<std::optional<FieldOfView>, 2> views;
  std::vector<ImageHeader>                  headers(2);
  execution.ForEach(2, [&](std::size_t row) {
    Concerning(pair[row].Where(), [&] {
      images[row] = pair[row].image->Load(setup.options.read);
      sums[row] = ToDensity(images[row], &negativeShares[row]).total / VoxelVolume(images[row].grid);
      headers[row] = pair[row].image->GetHeader(setup.options.read);
      views[row].emplace(images[row], setup.options.coverage == Coverage::Common);
    });
  });
  if (images[0].grid.dimension != images[1].grid.dimension)
  {
    Fail(
      pair[0].name, " is ", images[0].grid.dimension, "D, but ", pair[1].name, " is ", images[1].grid.dimension, "D");
  }

  ReviewHeaders(pair, headers, setup, notes);
  if (units != nullptr && !setup.referenceRegion)
  {
    *units = { headers[0].unit, headers[1].unit };
  }

  const bool isPlain = AsksForNothing(pair, setup);
  if (!isPlain || (setup.options.coverage == Coverage::Common &&
                   (!IsSameGrid(images[0].grid, images[1].grid) || views[0]->MayLackPartOf(images[1], sums[1]) ||
                    views[1]->MayLackPartOf(images[0], sums[0]))))
  {
    held[0].image = HoldImage(images[0]);
    held[1].image = HoldImage(images[1]);
    const FittedPreparation fitted = FitPreparation(held, setup, notes, execution, true);
    std::array<Density, 2>  densities;
    execution.ForEach(2, [&](std::size_t row) {
      PreparedScan prepared = Concerning(
        pair[row].Where(), [&] { return Prepare(fitted.preparation, held[row], {}, fitted.placements[row]); });
      outsideShares[row] = prepared.outsideShare;
      densities[row] = std::move(prepared.density);
    });
    if (!isPlain || std::max(outsideShares[0], outsideShares[1]) > 1e-4)
    {
      const Grid own = setup.options.spacing > 0 ? WithSpacing(images[0].grid, setup.options.spacing) : images[0].grid;
      images = { ToImage(Regrid(densities[0], own, execution)), ToImage(densities[1]) };
    }
  }
  NoteLosses(pair, negativeShares, outsideShares, notes);
  return images;
}
} // namespace itk::lot
