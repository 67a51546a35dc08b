#include "io/ModelFile.h"

#include "io/Archive.h"
#include "io/Seal.h"
#include "model/Model.h"
#include "transport/OptionKinds.h"

namespace itk::lot
{
namespace
{
void
Transfer(Archive & archive, const std::string & name, const std::vector<Option> & options)
{
  for (const Option & option : options)
  {
    std::string text = option.get();
    archive.Transfer(name + "/" + option.name, text);
    if (archive.IsReading())
    {
      option.set(text);
    }
  }
}

void
Transfer(Archive & archive, const std::string & name, Grid & grid)
{
  std::size_t dimension = grid.dimension;
  archive.Transfer(name + "/dimension", dimension);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    archive.Transfer(Text(name, "/size/", axis), grid.size[axis]);
    archive.Transfer(Text(name, "/direction/", axis), grid.direction[axis].data(), 3);
  }
  archive.Transfer(name + "/spacing", grid.spacing.data(), 3);
  archive.Transfer(name + "/origin", grid.origin.data(), 3);
  if (archive.IsReading())
  {
    grid.dimension = dimension == 2 ? 2 : 3;
    if (dimension != grid.dimension || (dimension == 2 && grid.size[2] != 1) || !HasRightAngles(grid))
    {
      Fail("the entry ", name, " is not a grid");
    }
    CheckGrid(grid);
  }
}

/** The shape of an image on the grid, after any leading axes. */
std::vector<std::size_t>
ArrayShape(const Grid & grid, std::vector<std::size_t> leading = {})
{
  leading.insert(leading.end(), grid.size.rend() - grid.dimension, grid.size.rend());
  return leading;
}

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
    matrix = RowMajor::Map(values.data(), static_cast<Index>(values.size() / columns), static_cast<Index>(columns));
  }
}

void
Transfer(Archive & archive, const std::string & name, Preparation & preparation)
{
  Transfer(archive, name + "/options", Declare(preparation.options));
  Transfer(archive, name + "/grid", preparation.grid);
  const std::vector<std::size_t> shape = ArrayShape(preparation.grid);
  archive.Transfer(name + "/region", preparation.region, shape);
  archive.Transfer(name + "/mask", preparation.mask, shape);
  archive.Transfer(name + "/reference_region", preparation.referenceRegion, shape);
  archive.Transfer(name + "/centre", preparation.centre.data(), 3);
  archive.Transfer(name + "/spreads", preparation.spreads.data(), 3);
  Transfer(archive, name + "/target/grid", preparation.target.grid);
  archive.Transfer(name + "/target/mass", preparation.target.mass, ArrayShape(preparation.target.grid));
  archive.Transfer(name + "/resolution", preparation.resolution);
  archive.Transfer(name + "/typical_fwhm", preparation.typicalFwhm);
  archive.Transfer(name + "/most_outside", preparation.mostOutside);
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
  }
}

void
Transfer(Archive & archive, const std::string & name, Expert & expert)
{
  Transfer(archive,
           name,
           { RuleOption(expert.rule), ChoiceOption("view", "", expert.view, { ViewNames.begin(), ViewNames.end() }) });
  archive.Transfer(name + "/components", expert.components);
  archive.Transfer(name + "/shrinkage", expert.shrinkage);
  archive.Transfer(name + "/sharpness", expert.sharpness);
  archive.Transfer(name + "/weight", expert.weight);
  Transfer(archive, name + "/coefficients", expert.coefficients);
}

void
Transfer(Archive & archive, Model & model)
{
  Transfer(archive, "options", Declare(model.options));
  Transfer(archive, "preparation", model.preparation);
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
  Transfer(archive, "decision", { FlagOption("calibrated", "", model.decision.isCalibrated) });
  archive.Transfer("decision/inner_accuracy", model.decision.innerAccuracy);
  if (archive.IsReading())
  {
    model.reference.grid = grid;
    CheckConsistency(model);
  }
}
} // namespace

void
WriteModel(const Model & model, const Path & path)
{
  WriteFileWhole(path, [&](const Path & staged) {
    // Transfer changes nothing while writing.
    Archive::Write(staged, [&](Archive & archive) { Transfer(archive, const_cast<Model &>(model)); });
    Seal(staged, ModelFormatVersion);
  });
}

std::shared_ptr<const Model>
ReadModel(const Path & path)
{
  auto model = std::make_shared<Model>();
  Concerning(path.string(), [&] {
    CheckSeal(path, ModelFormatVersion);
    Archive::Read(path, [&](Archive & archive) { Transfer(archive, *model); });
  });
  return model;
}
} // namespace itk::lot
