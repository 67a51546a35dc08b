#include "prepare/PreparationFit.h"

#include "base/Error.h"
#include "cohort/CohortChecks.h"
#include "prepare/Alignment.h"
#include "prepare/CommonSpace.h"
#include "prepare/Mask.h"
#include "prepare/StandardSpace.h"

#include <algorithm>
#include <iomanip>

namespace itk::lot
{
namespace
{
/** The first scan with the median voxel volume. */
std::size_t
ChooseAnchor(const std::vector<Grid> & grids)
{
  std::vector<double> volumes(grids.size());
  std::ranges::transform(grids, volumes.begin(), VoxelVolume);
  std::vector<double> sorted = volumes;
  std::ranges::sort(sorted);
  const double median = sorted[(sorted.size() - 1) / 2];
  return std::ranges::find_if(volumes, [median](double volume) { return std::abs(volume / median - 1) < 1e-3; }) -
         volumes.begin();
}

void
FitResolution(const Cohort & cohort, Preparation & preparation, Notes & notes)
{
  if (cohort[0].fwhm == 0)
  {
    return;
  }
  const VectorXd widths = VectorXd::NullaryExpr(Count(cohort), [&](EigenIndex row) { return cohort[row].fwhm; });
  const double   asked = preparation.options.smooth;
  if (asked > 0 && asked < widths.maxCoeff())
  {
    Fail(cohort[ArgMax(widths)].Where(),
         ": its fwhm is ",
         widths.maxCoeff(),
         ", so it cannot be smoothed to ",
         asked,
         "; with an fwhm column, smooth is the resolution to reach");
  }
  preparation.resolution = std::max(asked, widths.maxCoeff());
  preparation.typicalFwhm = Quantile(ToStd(widths), 0.5);
  notes.push_back(
    Text("Going by the fwhm column, all scans are smoothed to a resolution of ", preparation.resolution, '.'));
}

void
FitMasks(const PreparationSetup & setup, bool isPair, Preparation & preparation, const Execution & execution)
{
  const auto load = [&](const char * name, const ImageProvider & image) {
    return Concerning(image.GetPath().empty() ? name : Text(name, ' ', image.GetPath()), [&] {
      if (!isPair)
      {
        RequireKnownSpace(preparation, image.GetHeader({}).grid);
      }
      std::vector<float> weights = RegridMask(image.Load({}), preparation.grid, execution);
      std::transform(
        preparation.region.begin(), preparation.region.end(), weights.begin(), weights.begin(), std::multiplies<>());
      if (*std::ranges::max_element(weights) == 0)
      {
        Fail("no part of it lies where all scans have data");
      }
      return weights;
    });
  };
  if (setup.mask)
  {
    preparation.mask = load("the mask", *setup.mask);
  }
  if (setup.referenceRegion)
  {
    preparation.referenceRegion = load("the reference region", *setup.referenceRegion);
  }
}

void
NoteFailures(const Cohort & cohort, const FittedPreparation & fitted, Notes & notes)
{
  std::vector<std::string> names;
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    if (const double score = fitted.placements[row].score; score < fitted.preparation.target.leastScore)
    {
      names.push_back(Text(cohort[row].Where(), " at ", std::setprecision(2), score));
    }
  }
  if (!names.empty())
  {
    notes.push_back(Text("These ",
                         names.size(),
                         " scans are poorly registered from every start, with scores under ",
                         std::setprecision(2),
                         fitted.preparation.target.leastScore,
                         ", so look at them: ",
                         ListNames(names),
                         '.'));
  }
}
} // namespace

Grid
WithSpacing(const Grid & grid, double spacing)
{
  Grid lattice = Straighten(grid);
  if (spacing == 0)
  {
    return lattice;
  }
  std::fill_n(lattice.spacing.begin(), grid.dimension, spacing);
  lattice = Covering(grid, lattice);
  Concerning(Text("at a spacing of ", spacing), [&] { CheckGrid(lattice); });
  return lattice;
}

std::string
ReviewHeaders(const Cohort &                   cohort,
              const std::vector<ImageHeader> & headers,
              const PreparationSetup &         setup,
              Notes &                          notes)
{
  std::map<std::string, std::vector<std::string>> scansOfSeries;
  std::string                                     unit;
  std::string                                     firstWithUnit;
  for (std::size_t row = 0; row < cohort.size(); ++row)
  {
    if (!headers[row].series.empty())
    {
      scansOfSeries[headers[row].series].push_back(cohort[row].Where());
    }
    if (setup.options.KeepsTotals() && !setup.referenceRegion)
    {
      Concerning(cohort[row].Where(), [&] { RequireUnit(unit, headers[row].unit, firstWithUnit); });
      if (unit.empty())
      {
        unit = headers[row].unit;
        firstWithUnit = cohort[row].Where();
      }
    }
  }
  for (const auto & [series, scans] : scansOfSeries)
  {
    notes.push_back(Text("Series ", series, " is read from ", ListNames(scans), '.'));
  }
  return unit;
}

FittedPreparation
FitPreparation(const Cohort &           cohort,
               const PreparationSetup & setup,
               Notes &                  notes,
               const Execution &        execution,
               bool                     isPair)
{
  Validate(setup.options);
  const std::vector<ImageHeader> headers = CheckCohort(cohort, setup.options.read, false);
  std::vector<Grid>              grids(headers.size());
  std::ranges::transform(headers, grids.begin(), [](const ImageHeader & header) { return header.grid; });
  const std::size_t anchor = isPair ? 0 : ChooseAnchor(grids);
  FittedPreparation fitted;
  Preparation &     preparation = fitted.preparation;
  preparation.options = setup.options;
  if (!setup.space.empty())
  {
    SetStandardSpace(setup, grids[anchor].dimension, preparation, execution.Stage(0, 0));
  }
  preparation.grid =
    WithSpacing(setup.space.empty() ? grids[anchor] : preparation.target.images[0].grid, setup.options.spacing);
  preparation.unit = ReviewHeaders(cohort, headers, setup, notes);
  FitResolution(cohort, preparation, notes);

  const double aligned = preparation.options.align == Alignment::None ? 0 : 0.7;
  fitted.placements = FitAlignment(cohort, anchor, isPair, preparation, execution.Stage(0, aligned));
  NoteFailures(cohort, fitted, notes);
  std::vector<Affine> motions(cohort.size());
  std::ranges::transform(
    fitted.placements, motions.begin(), [](const Placement & placement) { return placement.motion; });
  if (preparation.SharesSpace())
  {
    FitCommonSpace(cohort, grids, motions, preparation, notes, execution.Stage(aligned, 1));
  }
  else
  {
    FitAlignedGrid(cohort, grids, motions, preparation, execution.Stage(aligned, 1));
  }
  if (!isPair)
  {
    CheckNormalisation(cohort, preparation, notes, execution.Stage(1, 1));
  }
  FitMasks(setup, isPair, preparation, execution);
  return fitted;
}

void
NoteLosses(const Cohort &              cohort,
           const std::vector<double> & negativeShares,
           const std::vector<double> & outsideShares,
           Notes &                     notes)
{
  if (const std::size_t row = ArgMax(ToEigen(negativeShares)); negativeShares[row] > 0)
  {
    notes.push_back(Text("Negative voxels count as zero. They come to at most ",
                         negativeShares[row] < 1e-3 ? "0.1%" : Percent(negativeShares[row]),
                         " of a scan's mass, in ",
                         cohort[row].Where(),
                         '.'));
  }
  if (const std::size_t row = ArgMax(ToEigen(outsideShares)); outsideShares[row] > 1e-3)
  {
    notes.push_back(Text("Up to ",
                         Percent(outsideShares[row]),
                         " of a scan's mass lies outside the region that is analysed, in ",
                         cohort[row].Where(),
                         '.'));
  }
}
} // namespace itk::lot
