#include "prepare/Preparation.h"

#include "base/Error.h"
#include "base/VectorKernels.h"
#include "grid/Blur.h"
#include "prepare/Mask.h"
#include "prepare/Moments.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numeric>

namespace itk::lot
{
namespace
{
double
Sum(const std::vector<float> & values)
{
  return std::reduce(values.begin(), values.end(), 0.0);
}

void
Weight(std::vector<float> & values, const std::vector<float> & weights)
{
  std::transform(weights.begin(), weights.end(), values.begin(), values.begin(), std::multiplies<>());
}

/** Back to unit mass, with what was lost taken from the total. */
Density
Rescale(Density density)
{
  const double scale = density.total / VoxelVolume(density.grid);
  density = ToDensity({ density.grid, std::move(density.mass) });
  density.total *= scale;
  return density;
}

/** The width of the kernel that this scan needs. */
double
FindSmoothing(const Preparation & preparation, const Scan & scan)
{
  const double own = scan.fwhm > 0 ? scan.fwhm : preparation.typicalFwhm;
  return preparation.resolution > 0 ? std::sqrt(std::max(0.0, std::pow(preparation.resolution, 2) - own * own))
                                    : preparation.options.smooth;
}
} // namespace

void
RequireUnit(const std::string & wanted, const std::string & found, const std::string & others)
{
  if (!wanted.empty() && !found.empty() && found != wanted)
  {
    Fail("its unit is ",
         found,
         ", but that of ",
         others,
         " is ",
         wanted,
         ", so their totals cannot be compared; convert it, or use --reference-region rather than --use-total");
  }
}

LoadedScan
LoadScan(const Scan & scan, const Preparation & preparation, const Execution & execution)
{
  if (!scan.problem.empty())
  {
    Fail(scan.problem);
  }
  Raster image = scan.image->Load(preparation.options.read);
  CheckGrid(image.grid);
  LoadedScan loaded{ {}, FieldOfView(image, preparation.findsPadding) };
  if (scan.mask)
  {
    const std::vector<float> weights =
      Concerning("its mask", [&] { return RegridMask(scan.mask->Load({}), image.grid, execution); });
    std::transform(
      weights.begin(), weights.end(), image.values.begin(), image.values.begin(), [](float weight, float value) {
        return weight > 0 ? weight * value : 0;
      });
  }
  loaded.density = ToDensity(std::move(image), &loaded.negativeShare);
  return loaded;
}

Placement
FindPlacement(const Preparation & preparation, const Density & density)
{
  switch (preparation.options.align)
  {
    case Alignment::None:
      return {};
    case Alignment::Centre:
      return { MoveCentre(MeasureMoments(density), preparation.centre) };
    case Alignment::Moments:
      return { MatchMoments(MeasureMoments(density), preparation.centre, preparation.spreads) };
    default:
      return Register(density, preparation.target, preparation.options.align == Alignment::Affine);
  }
}

PreparedScan
Prepare(const Preparation &              preparation,
        const Scan &                     scan,
        const Execution &                execution,
        const std::optional<Placement> & placement)
{
  const Grid & grid = preparation.grid;
  // The scans whose placements are known were checked when the preparation was fitted.
  if (!preparation.unit.empty() && !placement)
  {
    RequireUnit(preparation.unit, scan.image->GetHeader(preparation.options.read).unit, "the model's scans");
  }
  LoadedScan loaded = LoadScan(scan, preparation, execution);
  if (loaded.density.grid.dimension != grid.dimension)
  {
    Fail("the image is ", loaded.density.grid.dimension, "D, but the model is ", grid.dimension, "D");
  }
  PreparedScan prepared;
  prepared.placement = placement ? *placement : FindPlacement(preparation, loaded.density);
  const Affine & moved = prepared.placement.motion;
  prepared.negativeShare = loaded.negativeShare;
  prepared.fwhm = scan.fwhm;
  if (preparation.SharesSpace() && preparation.options.coverage == Coverage::Common)
  {
    prepared.missing = loaded.view.FindMissing(grid, moved, execution);
    for (Face face : loaded.view.GetPaddedFaces(grid, moved))
    {
      // The face may be a flat side of the brain itself, so only what lies beyond it counts.
      face.ramp = -1;
      MarkUncovered(face, grid.size, prepared.missing);
    }
  }
  // Uptake is a concentration, so making a head larger must not dilute it.
  loaded.density.total *= VoxelVolume(Move(grid, moved)) / VoxelVolume(grid);
  Density density = RegridInside(loaded.density, grid, moved, execution);

  // Smoothing comes after the cut to the common region, so that what lies beyond it leaves no trace.
  Weight(density.mass, preparation.region);
  prepared.outsideShare = std::max(0.0, 1 - Sum(density.mass));
  if (prepared.outsideShare > 0.99)
  {
    Fail("the image lies outside the common space; normalise it as the others were, or fit with --align");
  }
  if (const double fwhm = FindSmoothing(preparation, scan); fwhm > 0)
  {
    std::vector<float> smooth;
    MakeSmoothing(grid, fwhm).Apply(density.mass.data(), smooth, execution);
    density.mass = std::move(smooth);
    Weight(density.mass, preparation.region);
  }
  if (const std::vector<float> & unit = preparation.referenceRegion; !unit.empty())
  {
    const double mean = Dot(unit.data(), density.mass.data(), unit.size()) / Sum(unit);
    if (!(mean > 0))
    {
      Fail("the image has no uptake in the reference region");
    }
    density.total = VoxelVolume(grid) / mean;
  }
  Weight(density.mass, preparation.mask);
  prepared.density = Rescale(std::move(density));
  return prepared;
}

std::vector<std::string>
FlagPreparation(const Preparation & preparation, const PreparedScan & prepared, const Density & mean)
{
  const std::vector<float> & unit = preparation.referenceRegion;
  double                     lacking = 0;
  double                     lackingUnit = 0;
  for (std::size_t voxel = 0; voxel < prepared.missing.size(); ++voxel)
  {
    lacking += prepared.missing[voxel] ? mean.mass[voxel] : 0;
    lackingUnit += prepared.missing[voxel] && !unit.empty() ? unit[voxel] : 0;
  }
  std::vector<std::string> flags;
  if (prepared.placement.score < preparation.target.leastScore)
  {
    flags.push_back(Text("is poorly registered, with a score of ", std::setprecision(2), prepared.placement.score));
  }
  if (lacking > 0.01)
  {
    flags.push_back(Text("lacks ", Percent(lacking), " of the model's region"));
  }
  if (lackingUnit > 0.01 * Sum(unit))
  {
    flags.push_back(Text("lacks ", Percent(lackingUnit / Sum(unit)), " of the reference region"));
  }
  if (prepared.outsideShare > preparation.mostOutside + 0.05)
  {
    flags.push_back(Text(Percent(prepared.outsideShare), " of its mass lies outside the model's region"));
  }
  if (preparation.resolution > 0 && prepared.fwhm > preparation.resolution)
  {
    flags.push_back(
      Text("is blurrier than the model, with an fwhm of ", prepared.fwhm, " against ", preparation.resolution));
  }
  if (preparation.resolution > 0 && prepared.fwhm == 0)
  {
    flags.push_back(Text("has no fwhm, so ", preparation.typicalFwhm, " was assumed"));
  }
  return flags;
}
} // namespace itk::lot
