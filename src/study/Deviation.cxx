#include "study/Deviation.h"

#include "base/Error.h"
#include "base/OptionKinds.h"
#include "cohort/Labels.h"
#include "model/ControlsFit.h"
#include "prepare/StandardSpace.h"
#include "study/Regions.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** The lowest p is 1 / (n + 1), so this many controls reach the level of significance. */
constexpr std::size_t FewestControls = 19;
/** No percentage is given of uptake that is below this share of the typical. */
constexpr float  FaintShare = 0.1F;
constexpr double MostDeviatingShare = 0.5;

std::size_t
ChooseControls(const Model & model, const std::string & named)
{
  if (model.controls.empty())
  {
    Fail("the model was fitted by an earlier release, which kept no spread of the controls; fit it again");
  }
  if (!named.empty())
  {
    return model.FindClass(named);
  }
  const std::vector<std::string> & labels = model.labels;
  const auto                       negative = std::ranges::find_if(labels, [&](const std::string & label) {
    return std::ranges::all_of(
      labels, [&](const std::string & other) { return other == label || FindPositive({ label, other }) == other; });
  });
  if (negative == labels.end())
  {
    Fail("it is not plain which of the model's labels are the controls; name one of ",
         ListNames(labels),
         " with --controls");
  }
  return negative - labels.begin();
}

/** Flags a number far outside the controls' range, and a level that only other classes have. */
void
FlagExtrapolation(const Adjustment &         adjustment,
                  const Controls &           controls,
                  const VectorXd &           covariates,
                  std::vector<std::string> & flags)
{
  constexpr double     mostExtents = 1.5;
  constexpr double     rounding = 1e-9;
  const Eigen::ArrayXd excess =
    (covariates - ToEigen(controls.centres)).array().abs() - mostExtents * ToEigen(controls.extents).array();
  EigenIndex first = 0;
  for (const Covariate & covariate : adjustment.covariates)
  {
    const EigenIndex columns = std::max<EigenIndex>(1, Count(covariate.levels));
    if (excess.segment(first, columns).maxCoeff() > rounding)
    {
      flags.push_back(Text("its ", covariate.column, " is unlike any control's"));
    }
    first += columns;
  }
}
} // namespace

std::vector<Option>
Declare(DeviationOptions & options)
{
  return { TextOption("controls",
                      "The label of the controls, if the model has several and none is plainly negative",
                      options.controls),
           MemoryOption(options.memory) };
}

DeviationTest::DeviationTest(std::shared_ptr<const Model> model,
                             const DeviationOptions &     options,
                             std::optional<Atlas>         atlas)
  : m_Model(std::move(model))
  , m_Class(ChooseControls(*m_Model, options.controls))
  , m_Grid(m_Model->meanSpace.GetTemplate(), GetControls().widths)
  , m_Atlas(std::move(atlas))
{
  if (GetControls().widths.empty())
  {
    Fail("the model has ",
         GetControls().subjects,
         " real subjects as controls, which is too few for a spread",
         m_Model->adjustment.means.empty() ? "" : " once the covariates are fitted",
         "; fit it to at least ",
         FewestControls,
         ", which a p of ",
         SignificanceLevel,
         " needs");
  }
  if (m_Atlas)
  {
    Concerning("the atlas", [&] {
      RequireKnownSpace(m_Model->preparation, m_Atlas->labels.grid);
      FindRegions(m_Atlas->labels, GetGrid());
    });
  }
}

bool
DeviationTest::CanBeSignificant() const
{
  return GetControls().CountHeldOut() >= FewestControls;
}

Notes
DeviationTest::GetNotes() const
{
  const std::size_t heldOut = GetControls().CountHeldOut();
  Notes             notes;
  if (!CanBeSignificant())
  {
    notes.push_back(Text("With ",
                         heldOut,
                         " controls, p cannot fall below 1/",
                         heldOut + 1,
                         ". Reaching ",
                         SignificanceLevel,
                         " needs at least ",
                         FewestControls,
                         " controls, so fit the model to ",
                         FewestControls - heldOut,
                         " more."));
  }
  if (heldOut < GetControls().subjects)
  {
    notes.push_back(Text(GetControls().subjects - heldOut,
                         " of the ",
                         GetControls().subjects,
                         " controls have a value of a covariate that no other has, so they cannot be held out, and do "
                         "not count towards p."));
  }
  if (m_Model->PredictsNumbers())
  {
    notes.push_back(
      Text("All the model's scans are taken for controls, whatever their ", m_Model->options.outcome, '.'));
  }
  return notes;
}

Eigen::ArrayXf
DeviationTest::FindCovered(const PreparedScan & prepared) const
{
  const std::vector<float> & mean = m_Model->meanSpace.GetTemplate().mass;
  std::vector<float>         lacking(mean.size());
  for (std::size_t voxel = 0; voxel < prepared.missing.size(); ++voxel)
  {
    lacking[voxel] = prepared.missing[voxel] ? mean[voxel] : 0;
  }
  return (m_Grid.ToBlocks(lacking.data()) == 0).cast<float>();
}

Eigen::ArrayXf
DeviationTest::FindResidual(const Density &        density,
                            const Eigen::ArrayXf & covered,
                            const Eigen::ArrayXf & expected) const
{
  const Eigen::ArrayXf image = FindControlScale(*m_Model, density.total) * m_Grid.ToBlocks(density.mass.data());
  // Scaling to one total has brightened what is left of a scan that lacks a part.
  const double own = (covered * image).cast<double>().sum();
  const double scale =
    m_Model->preparation.UsesTotals() || own == 0 ? 1 : (covered * expected).cast<double>().sum() / own;
  return covered * (static_cast<float>(scale) * image - expected);
}

Eigen::ArrayXf
DeviationTest::ComputeZ(const Eigen::ArrayXf & residual, const VectorXd & design) const
{
  const Controls & controls = GetControls();
  // The expected image is itself uncertain, and more so far from the controls' mean covariates.
  const double   widening = std::sqrt(1 + design.dot(controls.covariance * design));
  Eigen::ArrayXf z = Eigen::ArrayXf::Zero(residual.size());
  for (std::size_t width = 0; width < controls.widths.size(); ++width)
  {
    const auto           spreads = Eigen::ArrayXf::Map(&controls.spreads[width * z.size()], z.size());
    const Eigen::ArrayXf own =
      static_cast<float>(controls.gains[width] / widening) * m_Grid.Smooth(residual, width) / spreads;
    z = (own.abs() > z.abs()).select(own, z);
  }
  return z;
}

void
DeviationTest::LocateClusters(const Raster &         z,
                              const Eigen::ArrayXf & residual,
                              const Eigen::ArrayXf & expected,
                              Deviation &            deviation) const
{
  const double faint = FaintShare * FindTypicalValue(expected);
  double       deviating = 0;
  const auto   locate = [&](const VoxelCluster & voxels) {
    double change = 0;
    double usual = 0;
    for (const std::size_t voxel : voxels.voxels)
    {
      change += residual.data()[voxel];
      usual += expected.data()[voxel];
    }
    deviating += usual;
    Cluster cluster = LocateCluster(voxels, z.grid, m_Atlas ? &*m_Atlas : nullptr);
    cluster.measure = "uptake";
    cluster.peakStatistic = z.values[voxels.peak];
    cluster.sign = cluster.peakStatistic < 0 ? -1 : 1;
    cluster.p = GetControls().FindP(std::abs(cluster.peakStatistic));
    // A cluster is chosen for being extreme, so an interval of its effect would not hold.
    cluster.effect = { usual > faint * static_cast<double>(voxels.voxels.size()) ? 100 * change / usual : NAN,
                       NAN,
                       NAN };
    return cluster;
  };
  for (const VoxelCluster & voxels :
       FindClusters(z.grid.size, FindExcesses(z.values, static_cast<float>(GetThreshold()))))
  {
    deviation.clusters.push_back(locate(voxels));
  }
  std::ranges::stable_sort(deviation.clusters, [](const Cluster & first, const Cluster & second) {
    return std::abs(first.peakStatistic) > std::abs(second.peakStatistic);
  });
  if (const double share = deviating / expected.cast<double>().sum(); share > MostDeviatingShare)
  {
    deviation.flags.push_back(
      Text("deviates over ", Percent(share), " of the controls' uptake, so check its alignment and its scale"));
  }
  EigenIndex place = 0;
  Eigen::ArrayXf::Map(z.values.data(), Count(z.values)).abs().maxCoeff(&place);
  const auto peak = static_cast<std::size_t>(place);
  deviation.strongest = deviation.clusters.empty() ? locate({ { peak }, peak }) : deviation.clusters[0];
  if (deviation.clusters.empty())
  {
    // One voxel's change says little of a peak that smoothing has found.
    deviation.strongest.effect.value = NAN;
  }
}

std::pair<Deviation, DeviationImages>
DeviationTest::Measure(const Scan & scan, const Execution & execution) const
{
  return Concerning(scan.Where(), [&] {
    PreparedScan prepared = Prepare(m_Model->preparation, scan, execution);
    Deviation    deviation;
    deviation.flags = FlagPreparation(m_Model->preparation, prepared, m_Model->meanSpace.GetTemplate());
    const VectorXd covariates = m_Model->adjustment.Encode(scan, deviation.flags);
    FlagExtrapolation(m_Model->adjustment, GetControls(), covariates, deviation.flags);

    const VectorXd       design = GetControls().ToDesign(covariates);
    const Eigen::ArrayXf expected = GetControls().Expect(design);
    const Eigen::ArrayXf covered = FindCovered(prepared);
    const Eigen::ArrayXf residual = FindResidual(prepared.density, covered, expected);
    const Eigen::ArrayXf usual = m_Grid.Smooth(expected, 0);
    const Eigen::ArrayXf z = ComputeZ(covered * m_Grid.RemoveShifts(residual), design);
    if (!z.allFinite())
    {
      Fail("its values or its covariates are too far from the controls' to be compared");
    }
    const auto toRaster = [&](const Eigen::ArrayXf & values) {
      return Raster{ GetGrid(), { values.data(), values.data() + values.size() } };
    };
    DeviationImages images{
      ToImage(std::move(prepared.density)),
      toRaster(z),
      toRaster((usual > FaintShare * FindTypicalValue(expected)).select(100 * m_Grid.Smooth(residual, 0) / usual, 0))
    };
    LocateClusters(images.z, residual, expected, deviation);
    return std::pair(std::move(deviation), std::move(images));
  });
}
} // namespace itk::lot
