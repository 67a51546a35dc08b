#include "prepare/StandardSpace.h"

#include "base/Error.h"
#include "prepare/Alignment.h"
#include "prepare/Moments.h"
#include "prepare/RegistrationLevel.h"
#include "statistics/Gram.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** Heads that are turned wrongly score under this. */
constexpr double LeastHeadScore = 0.65;
/** In millimetres: a brain's standard deviation along an axis, and how far apart two heads lie if not normalised. */
constexpr double HeadRadius = 40;
constexpr double LeastUnnormalisedDistance = 6;

bool
IsHeadSized(const Moments & moments)
{
  const double radius = MeasureRadius(moments);
  return radius > HeadRadius / 1.6 && radius < HeadRadius * 2.5;
}

bool
AreScattered(const std::vector<Moments> & moments)
{
  return std::ranges::any_of(moments, [&](const Moments & each) {
    return (Eigen::Vector3d(each.centre.data()) - Eigen::Vector3d(moments[0].centre.data())).norm() >
           LeastUnnormalisedDistance;
  });
}

/** The root mean square of the distance by which a motion takes the points of a head. */
double
MeasureMovement(const Affine & motion, const Triple & centre)
{
  const Triple moved = motion(centre);
  double       squares = 0;
  for (std::size_t row = 0; row < 3; ++row)
  {
    squares += std::pow(moved[row] - centre[row], 2);
    for (std::size_t column = 0; column < 3; ++column)
    {
      squares += std::pow(HeadRadius * (motion.linear[row][column] - (row == column ? 1 : 0)), 2);
    }
  }
  return std::sqrt(squares);
}
} // namespace

void
SetStandardSpace(const PreparationSetup & setup,
                 unsigned int             dimension,
                 Preparation &            preparation,
                 const Execution &        execution)
{
  if (!preparation.SharesSpace())
  {
    Fail("--space registers the scans, so --align must be rigid or affine");
  }
  RegistrationTarget & target = preparation.target;
  for (const auto & image : setup.space)
  {
    target.images.push_back(Concerning(Text("the template ", image->GetPath()), [&] {
      const Density density = ToDensity(image->Load({}));
      if (density.grid.dimension != dimension)
      {
        Fail("it is ", density.grid.dimension, "D, but the images are ", dimension, "D");
      }
      const Grid    grid = target.images.empty() ? Straighten(density.grid) : target.images[0].grid;
      const Density inside = RegridInside(density, grid, {}, execution);
      if (std::reduce(inside.mass.begin(), inside.mass.end(), 0.0) < 0.5)
      {
        Fail("most of it lies outside the first template; are they in one space?");
      }
      return ToDensity({ grid, inside.mass });
    }));
  }
  target.isStandard = true;
  target.leastScore = LeastHeadScore;
  preparation.options.align = preparation.Registers() ? preparation.options.align : Alignment::Affine;
}

void
CheckNormalisation(const Cohort & cohort, Preparation & preparation, Notes & notes, const Execution & execution)
{
  const PreparationOptions & options = preparation.options;
  if (options.align != Alignment::None || options.coverage != Coverage::Common || preparation.grid.dimension != 3)
  {
    return;
  }
  constexpr std::size_t mostTried = 5;
  const Cohort          few = Select(cohort, SpaceEvenly(cohort.size(), mostTried));
  std::vector<Moments>  moments(few.size());
  std::vector<Density>  coarse(few.size());
  ForEachScan(few, preparation, execution, [&](std::size_t index, const LoadedScan & scan, const Execution &) {
    coarse[index] = ToDensity(MakeLevel(scan.density, 0, HeadRadius / 8));
    moments[index] = MeasureMoments(coarse[index]);
  });
  if (few.size() < 2 || !std::ranges::all_of(moments, IsHeadSized) || !AreScattered(moments))
  {
    return;
  }
  // A large lesion moves the centre of mass too, but not the anatomy.
  const RegistrationTarget target{ { Regrid(coarse[0], Straighten(coarse[0].grid), execution) } };
  std::vector<double>      distances(few.size() - 1);
  execution.ForEach(distances.size(), [&](std::size_t index) {
    const Placement placement = Register(coarse[index + 1], target, false);
    distances[index] =
      placement.score > LeastHeadScore ? MeasureMovement(placement.motion, moments[index + 1].centre) : 0;
  });
  if (const double distance = Quantile(distances, 0.5); distance > LeastUnnormalisedDistance)
  {
    preparation.areUnnormalised = true;
    notes.push_back(
      Text("These scans were never normalised: they lie about ",
           std::lround(distance),
           " mm from each other, so a voxel is other tissue in each. Give --space with a template, or --align rigid."));
  }
}

void
RequireKnownSpace(const Preparation & preparation, const Grid & grid)
{
  if (preparation.areUnnormalised)
  {
    Fail("the scans were never normalised, so it would cover other tissue in each; give --space with a template of its "
         "space, or --coverage all to take them as they lie");
  }
  if (preparation.Registers() && !preparation.target.isStandard && !IsSameGrid(grid, preparation.grid) &&
      !IsSameGrid(grid, preparation.target.images[0].grid))
  {
    Fail("its space is unknown, since the scans are registered to one of themselves; give --space with a template of "
         "its space, "
         "or draw it on an image that prepare writes");
  }
}
} // namespace itk::lot
