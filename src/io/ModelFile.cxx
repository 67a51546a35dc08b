#include "io/ModelFile.h"

#include "io/Archive.h"
#include "io/Seal.h"
#include "model/CohortChecks.h"
#include "model/Model.h"
#include "transport/Epsilon.h"
#include "transport/Error.h"
#include "transport/OptionKinds.h"

namespace itk::lot
{
namespace
{
void
Transfer(Archive & archive, const std::string & name, TangentPlane & plane, const Grid & grid)
{
  if (archive.IsReading())
  {
    plane.reference.grid = grid;
  }
  archive.Transfer(name + "/class", plane.classIndex);
  archive.Transfer(name + "/members", plane.members);
  archive.Transfer(name + "/template", plane.reference.mass, ArrayShape(grid));
  archive.Transfer(name + "/mean", plane.mean, ArrayShape(grid, { grid.dimension }));
  archive.Transfer(name + "/variances", plane.variances);
  archive.Transfer(
    name + "/directions", plane.directions, ArrayShape(grid, { plane.variances.size(), grid.dimension }));
  archive.Transfer(name + "/noise", plane.noise);
  archive.Transfer(name + "/total_variance", plane.totalVariance);
  archive.Transfer(name + "/total_mass", plane.reference.total);
  archive.Transfer(name + "/total_slopes", plane.totalSlopes);
  archive.Transfer(name + "/total_scatter", plane.totalScatter);
  archive.Transfer(name + "/ceiling", plane.ceiling);
}

void
Transfer(Archive & archive, const std::string & name, Matrix & matrix)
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
    matrix = RowMajor::Map(values.data(), static_cast<Index>(values.size() / columns), static_cast<Index>(columns));
  }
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
  archive.Transfer(name + "/target", preparation.target);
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
Transfer(Archive & archive, const std::string & name, View & view)
{
  archive.Transfer(name + "/mean", view.mean);
  archive.Transfer(name + "/directions",
                   view.directions,
                   { view.directions.size() / std::max<std::size_t>(1, view.mean.size()), view.mean.size() });
  archive.Transfer(name + "/total_centre", view.totalCentre);
  archive.Transfer(name + "/total_scale", view.totalScale);
  Transfer(archive, name + "/coordinates", view.training.coordinates);
  std::vector<double> residuals = ToStd(view.training.residuals);
  archive.Transfer(name + "/residuals", residuals);
  if (archive.IsReading())
  {
    view.training.residuals = ToEigen(residuals);
    view.UpdateNorms();
  }
}

void
Transfer(Archive & archive, const std::string & name, Expert & expert)
{
  archive.Transfer(
    name, { RuleOption(expert.rule), ChoiceOption("view", "", expert.view, { ViewNames.begin(), ViewNames.end() }) });
  archive.Transfer(name + "/components", expert.components);
  archive.Transfer(name + "/shrinkage", expert.shrinkage);
  archive.Transfer(name + "/sharpness", expert.sharpness);
  archive.Transfer(name + "/weight", expert.weight);
  Transfer(archive, name + "/coefficients", expert.coefficients);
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
  const Grid & grid = model.preparation.grid;
  archive.TransferEach(
    "labels", model.labels, [&](const std::string & name, std::string & label) { archive.Transfer(name, label); });
  archive.TransferEach("planes", model.planes, [&](const std::string & name, TangentPlane & plane) {
    Transfer(archive, name, plane, grid);
  });
  archive.Transfer("mean_image", model.reference.mass, ArrayShape(grid));
  archive.Transfer("plane_of_image", model.planeOfRow);
  for (std::size_t view = 0; view < NumberOfViews; ++view)
  {
    Transfer(archive, Text("views/", ViewNames.at(view)), model.views[view]);
  }
  archive.Transfer("typicality/centres", model.typicality.centres);
  archive.Transfer("typicality/spreads", model.typicality.spreads);
  archive.Transfer("typicality/strangeness", model.typicality.strangeness);
  archive.TransferEach("decision/experts", model.decision.experts, [&](const std::string & name, Expert & expert) {
    Transfer(archive, name, expert);
  });
  archive.Transfer("decision/bias", model.decision.bias);
  archive.Transfer("decision", { FlagOption("calibrated", "", model.decision.isCalibrated) });
  archive.Transfer("decision/inner_accuracy", model.decision.innerAccuracy);
  if (archive.IsReading())
  {
    model.reference.grid = grid;
  }
}

/** Restates a model that was read from an older version in today's terms, so that it gives the same results. */
void
Migrate(Model & model, unsigned int version)
{
  if (version < 2)
  {
    const Grid & grid = model.preparation.grid;
    model.solverVersion = 2;
    // The blur's unit was the largest voxel side squared.
    model.options.map.blur *= std::pow(LargestSpacing(grid) / FindBlurSide(grid), 2);
  }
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
    Migrate(*model, version);
    CheckConsistency(*model);
  });
  return model;
}
} // namespace itk::lot
