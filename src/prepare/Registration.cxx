#include "prepare/Registration.h"

#include "base/VectorKernels.h"
#include "prepare/Moments.h"
#include "prepare/Optimiser.h"
#include "prepare/RegistrationLevel.h"

namespace itk::lot
{
namespace
{
/** No turn, and one of 30 degrees each way about each axis. */
std::vector<Affine>
ListTurns(unsigned int dimension)
{
  std::vector<Affine> turns(1);
  for (std::size_t axis = dimension == 2 ? 2 : 0; axis < 3; ++axis)
  {
    for (const double sine : { -0.5, 0.5 })
    {
      const std::size_t first = (axis + 1) % 3;
      const std::size_t second = (axis + 2) % 3;
      Matrix3 &         turn = turns.emplace_back().linear;
      turn[first][first] = turn[second][second] = std::sqrt(1 - sine * sine);
      turn[first][second] = -sine;
      turn[second][first] = sine;
    }
  }
  return turns;
}

/** Centred on the mass and in units of the target's radius, a turn and a shift are parameters of the same size. */
Affine
Normalise(const Moments & moments, double radius)
{
  Affine scaling;
  for (std::size_t axis = 0; axis < moments.dimension; ++axis)
  {
    scaling.linear[axis][axis] = 1 / radius;
  }
  return Compose(scaling, MoveCentre(moments, {}));
}

Raster
Normalise(Raster level, const Affine & normalise)
{
  level.grid.origin = normalise(level.grid.origin);
  for (double & spacing : level.grid.spacing)
  {
    spacing *= normalise.linear[0][0];
  }
  return level;
}

Raster
Mix(const std::vector<Raster> & images, const VectorXd & weights)
{
  Raster mixture{ images[0].grid, std::vector<float>(images[0].values.size()) };
  for (EigenIndex index = 0; index < weights.size(); ++index)
  {
    AddScaled(
      mixture.values.data(), static_cast<float>(weights(index)), images[index].values.data(), mixture.values.size());
  }
  return mixture;
}

/** One scan and the target, at two resolutions. Its maps take the target's points to the scan's, both normalised. */
class Registrar
{
public:
  Registrar(const Density & scan, const RegistrationTarget & target, bool isAffine)
    : m_IsStandard(target.isStandard)
    , m_IsAffine(isAffine)
    , m_EqualShares(VectorXd::Constant(Count(target.images), 1 / static_cast<double>(target.images.size())))
  {
    const Grid &  grid = target.images[0].grid;
    const Moments moments = MeasureMoments(target.images[0]);
    const double  radius = MeasureRadius(moments);
    m_FromTarget = Normalise(moments, radius);
    m_FromScan = Normalise(MeasureMoments(scan), radius);
    for (const double blocks : { 3e3, grid.dimension == 2 ? 1e4 : 4e4 })
    {
      const double side =
        std::pow(VoxelVolume(grid) * static_cast<double>(CountVoxels(grid.size)) / blocks, 1.0 / grid.dimension);
      std::vector<Raster> images;
      for (const Density & image : target.images)
      {
        images.push_back(Normalise(MakeLevel(image, side / 2, 1.4 * side), m_FromTarget));
      }
      Probes probes(Mix(images, m_EqualShares), FaintShare);
      // The scan is interpolated, so it stays finer.
      m_Levels.push_back(
        { std::move(images), Normalise(MakeLevel(scan, side / 2, side / 2), m_FromScan), std::move(probes) });
    }
  }

  /** Tries each turn from the scan's centre of mass, and from where the target fits best, as it does above a neck. */
  Affine
  ChooseStart(const std::vector<Affine> & turns) const
  {
    const Level &        level = m_Levels[0];
    const Raster         mean = Mix(level.targets, m_EqualShares);
    const VectorXd       values = level.probes.Read(mean);
    const OptimiserStage stage{ mean, level.scan, level.probes.points, false, FirstStep };
    Affine               best;
    double               highest = -1;
    for (const Triple & shift : { SearchShifts(level.probes, values, level.scan), Triple() })
    {
      for (Affine start : turns)
      {
        start.offset = shift;
        const Affine found = RunIfOverlapping(stage, level, start);
        if (const double match = CorrelateKnown(values, level.probes.Sample(level.scan, found)); match > highest)
        {
          highest = match;
          best = found;
        }
      }
    }
    return best;
  }

  Placement
  Refine(Affine toScan) const
  {
    double step = FirstStep;
    for (const Level & level : m_Levels)
    {
      const OptimiserStage stage{ FindBestMixture(level, toScan),
                                  level.scan,
                                  m_IsStandard ? level.probes.points : std::vector<Triple>(),
                                  m_IsAffine,
                                  step };
      toScan = RunIfOverlapping(stage, level, toScan);
      step /= 8;
    }
    return { Compose(Invert(Compose(toScan, m_FromTarget)), m_FromScan), Score(toScan) };
  }

private:
  struct Level
  {
    std::vector<Raster> targets;
    Raster              scan;
    Probes              probes;
  };

  static constexpr double FirstStep = 0.1;
  /** The target is compared down to this share of its typical value, which takes in its blurred outline. */
  static constexpr double FaintShare = 0.03;

  /** ITK's metric has no value where the images do not meet. */
  static Affine
  RunIfOverlapping(const OptimiserStage & stage, const Level & level, const Affine & start)
  {
    return level.probes.Sample(level.scan, start).array().isFinite().any() ? stage.Run(start) : start;
  }

  static Raster
  FindBestMixture(const Level & level, const Affine & toScan)
  {
    MatrixXd targets(level.probes.voxels.size(), level.targets.size());
    for (EigenIndex index = 0; index < targets.cols(); ++index)
    {
      targets.col(index) = level.probes.Read(level.targets[index]);
    }
    return Mix(level.targets, FindMixture(targets, level.probes.Sample(level.scan, toScan)));
  }

  double
  Score(const Affine & toScan) const
  {
    // This is in units of the radius, and is 13 mm for a brain.
    constexpr double coarse = 1.0 / 3;
    const Level &    level = m_Levels.back();
    return CorrelateKnown(level.probes.Read(KeepDetail(FindBestMixture(level, toScan), coarse)),
                          level.probes.Sample(KeepDetail(level.scan, coarse), toScan));
  }

  bool               m_IsStandard;
  bool               m_IsAffine;
  VectorXd           m_EqualShares;
  Affine             m_FromTarget;
  Affine             m_FromScan;
  std::vector<Level> m_Levels;
};
} // namespace

Placement
Register(const Density & scan, const RegistrationTarget & target, bool isAffine)
{
  const Registrar registrar(scan, target, isAffine);
  Placement       first = registrar.Refine(target.isStandard ? registrar.ChooseStart({ Affine() }) : Affine());
  if (!target.CallsForRetry(first.score))
  {
    return first;
  }
  Placement second = registrar.Refine(registrar.ChooseStart(ListTurns(scan.grid.dimension)));
  return second.score > first.score ? second : first;
}
} // namespace itk::lot
