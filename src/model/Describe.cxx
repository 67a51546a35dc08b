#include "model/Model.h"

#include "transport/Error.h"
#include "transport/Geometry.h"

#include <iomanip>

namespace itk::lot
{
namespace
{
std::string
DescribeGrid(const Grid & grid)
{
  return Text("Grid: ",
              DescribeSize(grid),
              " voxels of ",
              grid.spacing[0],
              " x ",
              grid.spacing[1],
              grid.dimension == 3 ? Text(" x ", grid.spacing[2]) : "",
              '\n');
}

std::string
DescribePlanes(const Model & model)
{
  std::ostringstream table;
  table << "Plane  Images  Prior  Components  Explained  Label\n" << std::fixed;
  const std::vector<double> priors = model.GetPlanePriors();
  for (std::size_t index = 0; index < model.planes.size(); ++index)
  {
    const TangentPlane & plane = model.planes[index];
    const double         explained = plane.variances.empty() ? 0 : ToEigen(plane.variances).sum() / plane.totalVariance;
    table << std::setw(5) << index << std::setw(8) << plane.members << std::setprecision(3) << std::setw(7)
          << priors[index] << std::setw(12) << plane.variances.size() << std::setprecision(1) << std::setw(10)
          << 100 * explained << "%  " << (model.IsLabelled() ? model.labels[plane.classIndex] : "(none)") << '\n';
  }
  return table.str();
}
} // namespace

std::string
Describe(const Model & model)
{
  return Text(
    DescribeGrid(model.preparation.grid), '\n', DescribePlanes(model), "\nOptions:\n", ToText(model.options, "  "));
}
} // namespace itk::lot
