#include "io/ModelFile.h"

#include "base/Error.h"
#include "base/OptionKinds.h"
#include "cohort/CohortChecks.h"
#include "io/Archive.h"
#include "io/Seal.h"
#include "predict/Model.h"
#include "predict/Rules.h"
#include "transport/smooth/Epsilon.h"

namespace itk::lot
{
namespace
{
/** The file holds the template and its total. The rest of the space follows from the model. */
void
TransferSpace(Archive &           archive,
              const std::string & templateName,
              const std::string & totalName,
              TangentSpace &      space,
              const MapOptions &  options,
              const Model &       model)
{
  const Grid & grid = model.preparation.grid;
  Density      density = archive.IsReading() ? Density{ grid, {} } : space.GetTemplate();
  archive.Transfer(templateName, density.mass, ArrayShape(grid));
  if (!totalName.empty())
  {
    archive.Transfer(totalName, density.total);
  }
  if (archive.IsReading())
  {
    CheckTemplate(density);
    space = { std::move(density), options, model.preparation.UsesTotals() };
  }
}

void
Transfer(Archive & archive, const std::string & name, TangentPlane & plane, const Model & model)
{
  const Grid & grid = model.preparation.grid;
  archive.Transfer(name + "/class", plane.classIndex);
  archive.Transfer(name + "/members", plane.members);
  TransferSpace(archive, name + "/template", name + "/total_mass", plane.space, model.meanSpace.GetOptions(), model);
  const std::size_t channels = plane.space.CountChannels();
  archive.Transfer(name + "/mean", plane.mean.values, ArrayShape(grid, { channels }));
  archive.Transfer(name + "/variances", plane.variances);
  archive.Transfer(name + "/directions", plane.directions, ArrayShape(grid, { plane.variances.size(), channels }));
  archive.Transfer(name + "/noise", plane.noise);
  archive.Transfer(name + "/total_variance", plane.totalVariance);
  archive.Transfer(name + "/total_slopes", plane.totalSlopes);
  archive.Transfer(name + "/total_scatter", plane.totalScatter);
  archive.Transfer(name + "/ceiling", plane.ceiling);
  if (archive.IsReading())
  {
    plane.typicalTotal = plane.space.GetTemplate().total;
  }
}

void
Transfer(Archive & archive, const std::string & name, MatrixXd & matrix)
{
  using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  std::size_t         columns = matrix.cols();
  std::vector<double> values(matrix.size());
  RowMajor::Map(values.data(), matrix.rows(), matrix.cols()) = matrix;
  archive.Transfer(name + "/columns", columns);
  archive.Transfer(name + "/values", values, { static_cast<std::size_t>(matrix.rows()), columns });
  if (archive.IsReading() && columns > 0)
  {
    // A matrix with no rows has no values to bound its width.
    if (values.size() % columns != 0 || columns > std::max(values.size(), MostScans))
    {
      Fail("the matrix ", name, " has an impossible shape");
    }
    matrix =
      RowMajor::Map(values.data(), static_cast<EigenIndex>(values.size() / columns), static_cast<EigenIndex>(columns));
  }
}

void
Transfer(Archive & archive, const std::string & name, VectorXd & vector)
{
  std::vector<double> values = ToStd(vector);
  archive.Transfer(name, values);
  if (archive.IsReading())
  {
    vector = ToEigen(values);
  }
}

void
Transfer(Archive & archive, const std::string & name, Traits & traits, const Model & model)
{
  Transfer(archive, name + "/mean", traits.distribution.mean);
  Transfer(archive, name + "/factor", traits.distribution.factor);
  Transfer(archive, name + "/lowest", traits.lowest);
  Transfer(archive, name + "/highest", traits.highest);
  archive.Transfer(
    name + "/effects",
    traits.effects,
    ArrayShape(model.preparation.grid, { model.conditions.means.size(), model.meanSpace.CountChannels() }));
}

void
Transfer(Archive & archive, const std::string & name, NoiseModel & noise)
{
  archive.Transfer(name + "/scans", noise.scans);
  archive.Transfer(name + "/shift", noise.shift);
  archive.Transfer(name + "/strain", noise.strain);
  archive.Transfer(name + "/displacement", noise.displacement.deviation);
  archive.Transfer(name + "/displacement_length", noise.displacement.length);
  archive.Transfer(name + "/log_growth", noise.logGrowth.deviation);
  archive.Transfer(name + "/log_growth_length", noise.logGrowth.length);
}

void
Transfer(Archive & archive, const std::string & name, RegistrationTarget & target, unsigned int version)
{
  if (version < 2)
  {
    Density only;
    archive.Transfer(name + "/target", only);
    target.images.assign(only.mass.empty() ? 0 : 1, only);
    return;
  }
  archive.TransferEach(
    name + "/targets", target.images, [&](const std::string & own, Density & image) { archive.Transfer(own, image); });
  archive.Transfer(name, { FlagOption("standard_space", "", target.isStandard) });
  archive.Transfer(name + "/least_score", target.leastScore);
}

void
Transfer(Archive & archive, const std::string & name, Preparation & preparation, unsigned int version)
{
  archive.Transfer(name + "/options", Declare(preparation.options));
  archive.Transfer(name + "/grid", preparation.grid);
  const std::vector<std::size_t> shape = ArrayShape(preparation.grid);
  archive.Transfer(name + "/region", preparation.region, shape);
  archive.Transfer(name + "/mask", preparation.mask, shape);
  archive.Transfer(name + "/reference_region", preparation.referenceRegion, shape);
  archive.Transfer(name + "/centre", preparation.centre.data(), 3);
  archive.Transfer(name + "/spreads", preparation.spreads.data(), 3);
  Transfer(archive, name, preparation.target, version);
  archive.Transfer(name + "/resolution", preparation.resolution);
  archive.Transfer(name + "/typical_fwhm", preparation.typicalFwhm);
  archive.Transfer(name + "/most_outside", preparation.mostOutside);
  if (version >= 2)
  {
    archive.Transfer(name + "/unit", preparation.unit);
    archive.Transfer(name, { FlagOption("finds_padding", "", preparation.findsPadding) });
  }
}

void
Transfer(Archive & archive, const std::string & name, View & view, unsigned int version)
{
  if (version >= 2)
  {
    Transfer(archive, name + "/slopes", view.slopes);
  }
  archive.Transfer(name + "/mean", view.mean);
  archive.Transfer(name + "/directions",
                   view.directions,
                   { view.directions.size() / std::max<std::size_t>(1, view.mean.size()), view.mean.size() });
  archive.Transfer(name + "/total_centre", view.totalCentre);
  archive.Transfer(name + "/total_scale", view.totalScale);
  Transfer(archive, name + "/coordinates", view.training.coordinates);
  Transfer(archive, name + "/residuals", view.training.residuals);
  if (archive.IsReading())
  {
    view.UpdateNorms();
  }
}

void
Transfer(Archive & archive, const std::string & name, std::shared_ptr<const DecisionRule> & rule)
{
  RuleState state = archive.IsReading() ? RuleState() : rule->GetState();
  archive.Transfer(
    name, { RuleOption(state.kind), ChoiceOption("view", "", state.view, { ViewNames.begin(), ViewNames.end() }) });
  archive.Transfer(name + "/components", state.components);
  archive.Transfer(name + "/shrinkage", state.shrinkage);
  archive.Transfer(name + "/sharpness", state.sharpness);
  archive.Transfer(name + "/weight", state.weight);
  Transfer(archive, name + "/coefficients", state.coefficients);
  if (archive.IsReading())
  {
    rule = MakeRule(std::move(state));
  }
}

void
Transfer(Archive & archive, const std::string & name, Ensemble & ensemble)
{
  archive.Transfer(name + "/means", ensemble.means);
  Transfer(archive, name + "/offsets", ensemble.offsets);
  archive.TransferEach(name + "/members", ensemble.members, [&](const std::string & own, EnsembleMember & member) {
    archive.Transfer(own, { ChoiceOption("source", "", member.source, { SourceNames.begin(), SourceNames.end() }) });
    archive.Transfer(own + "/sharpness", member.sharpness);
    archive.Transfer(own + "/scale", member.scale);
    archive.Transfer(own + "/weight", member.weight);
    Transfer(archive, own + "/coefficients", member.coefficients);
    if (member.source == Source::Local)
    {
      archive.Transfer(own + "/evidence", member.evidence);
      archive.Transfer(own + "/signs", member.signs);
    }
  });
}

void
Transfer(Archive & archive, const std::string & name, Adjustment & adjustment)
{
  archive.Transfer(name + "/means", adjustment.means);
  archive.TransferEach(
    name + "/covariates", adjustment.covariates, [&](const std::string & own, Covariate & covariate) {
      archive.Transfer(own + "/column", covariate.column);
      archive.TransferEach(own + "/levels", covariate.levels, [&](const std::string & entry, std::string & level) {
        archive.Transfer(entry, level);
      });
    });
}

void
Transfer(Archive & archive, const std::string & name, PredictionInterval & interval)
{
  archive.Transfer(name + "/centre", interval.centre);
  archive.Transfer(name + "/slope", interval.slope);
  archive.Transfer(name + "/below", interval.below);
  archive.Transfer(name + "/above", interval.above);
  archive.Transfer(name + "/floor", interval.floor);
  archive.Transfer(name + "/ceiling", interval.ceiling);
}

void
Transfer(Archive & archive, const std::string & name, Controls & controls, const Grid & modelGrid)
{
  archive.Transfer(name + "/subjects", controls.subjects);
  archive.Transfer(name + "/widths", controls.widths);
  if (controls.widths.empty())
  {
    return;
  }
  const Grid grid = GridOfBlocks(modelGrid, ControlGrid::ChooseBlock(modelGrid));
  archive.Transfer(name + "/centres", controls.centres);
  archive.Transfer(name + "/extents", controls.extents);
  archive.Transfer(name + "/coefficients", controls.coefficients, ArrayShape(grid, { controls.centres.size() + 1 }));
  Transfer(archive, name + "/covariance", controls.covariance);
  archive.Transfer(name + "/spreads", controls.spreads, ArrayShape(grid, { controls.widths.size() }));
  archive.Transfer(name + "/gains", controls.gains);
  archive.Transfer(name + "/peaks", controls.peaks);
  archive.Transfer(name + "/weights", controls.weights);
}

/** Restates the settings of a model from an older version in today's terms, so that it gives the same results. */
void
Migrate(Model & model, unsigned int version)
{
  if (version < 2)
  {
    const Grid & grid = model.preparation.grid;
    model.solverVersion = 2;
    model.options.map.reach = NoReach;
    if (ReadOptions & read = model.preparation.options.read; read.frames.first > 0)
    {
      read.frameWeights = FrameWeights::Equal;
    }
    // The blur's unit was the largest voxel side squared.
    model.options.map.blur *= std::pow(LargestSpacing(grid) / FindBlurSide(grid), 2);
  }
}

void
Transfer(Archive & archive, Model & model, unsigned int version)
{
  archive.Transfer("options", Declare(model.options));
  if (version >= 2)
  {
    archive.Transfer("solver_version", model.solverVersion);
  }
  Transfer(archive, "preparation", model.preparation, version);
  Migrate(model, version);
  // The options say what was asked for, such as `auto`, and this what it came to.
  MapOptions used = archive.IsReading() ? model.options.map : model.meanSpace.GetOptions();
  if (version >= 2)
  {
    archive.Transfer("used", { FindOption(Declare(used), "reach") });
  }
  TransferSpace(archive, "mean_image", version >= 2 ? "mean_total" : "", model.meanSpace, used, model);
  archive.TransferEach(
    "labels", model.labels, [&](const std::string & name, std::string & label) { archive.Transfer(name, label); });
  archive.TransferEach("planes", model.planes, [&](const std::string & name, TangentPlane & plane) {
    Transfer(archive, name, plane, model);
    if (version >= 2)
    {
      Transfer(archive, name + "/traits", plane.traits, model);
    }
  });
  archive.Transfer("plane_of_image", model.planeOfRow);
  for (std::size_t view = 0; view < (version >= 2 ? NumberOfViews : NumberOfSpatialViews); ++view)
  {
    Transfer(archive, Text("views/", ViewNames.at(view)), model.views[view], version);
  }
  archive.Transfer("typicality/centres", model.typicality.centres);
  archive.Transfer("typicality/spreads", model.typicality.spreads);
  archive.Transfer("typicality/strangeness", model.typicality.strangeness);
  if (version >= 2)
  {
    archive.Transfer("typicality/strays", model.typicality.strays);
    archive.Transfer("typicality/images", model.typicality.rows);
    archive.Transfer("views", { FlagOption("keep_totals", "", model.viewsKeepTotals) });
    Transfer(archive, "adjustment", model.adjustment);
    Transfer(archive, "conditions", model.conditions);
    Transfer(archive, "noise", model.noise);
    Transfer(archive, "decision/ensemble", model.ensemble);
    archive.Transfer("decision/ensemble_weight", model.blend.ensembleWeight);
    archive.Transfer("decision/scale/side", model.scale.side);
    archive.Transfer("decision/scale/end", model.scale.end);
    archive.Transfer("decision/scale/variance", model.scale.variance);
    Transfer(archive, "decision/interval", model.interval);
    archive.TransferEach("controls", model.controls, [&](const std::string & name, Controls & controls) {
      Transfer(archive, name, controls, model.preparation.grid);
    });
  }
  else
  {
    model.typicality.rows = AllRows(model.typicality.strangeness.size());
  }
  archive.TransferEach("decision/experts", model.blend.rules, [&](const std::string & name, auto & rule) {
    Transfer(archive, name, rule);
  });
  archive.Transfer("decision/bias", model.blend.bias);
  archive.Transfer("decision", { FlagOption("calibrated", "", model.blend.isCalibrated) });
  archive.Transfer("decision/inner_accuracy", model.blend.innerAccuracy);
}

} // namespace

void
WriteModel(const Model & model, const Path & path)
{
  WriteFileWhole(path, [&](const Path & staged) {
    // Transfer changes nothing while writing.
    Archive::Write(staged,
                   [&](Archive & archive) { Transfer(archive, const_cast<Model &>(model), ModelFormatVersion); });
    Seal(staged, ModelFormatVersion);
  });
}

std::shared_ptr<const Model>
ReadModel(const Path & path)
{
  auto model = std::make_shared<Model>();
  Concerning(path.string(), [&] {
    const unsigned int version = CheckSeal(path, ModelFormatVersion);
    Archive::Read(path, [&](Archive & archive) { Transfer(archive, *model, version); });
    CheckConsistency(*model);
  });
  return model;
}
} // namespace itk::lot
