#include "io/ModelFile.h"

#include "io/Archive.h"
#include "io/Seal.h"
#include "model/Model.h"
#include "transport/Error.h"
#include "transport/Geometry.h"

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
Transfer(Archive & archive, Model & model)
{
  Transfer(archive, "options", Declare(model.options));
  Transfer(archive, "grid", model.preparation.grid);
  archive.TransferEach(
    "labels", model.labels, [&](const std::string & name, std::string & label) { archive.Transfer(name, label); });
  archive.TransferEach("planes", model.planes, [&](const std::string & name, TangentPlane & plane) {
    Transfer(archive, name, plane, model.preparation.grid);
  });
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
