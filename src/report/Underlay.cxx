#include "report/Underlay.h"

#include "base/Error.h"
#include "itkTransport/ImageFiles.h"
#include "report/Slice.h"
#include "statistics/Gram.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
/** Returns whether, in every plane, they share a good part of the smaller one. */
bool
Overlap(const Grid & first, const Grid & second)
{
  constexpr double         leastShare = 0.25;
  const std::vector<Plane> planes = ListPlanes(first.dimension);
  return std::ranges::all_of(planes, [&](const Plane & plane) {
    const Box    a = MeasureExtent(MakeLattice(first), plane);
    const Box    b = MeasureExtent(MakeLattice(second), plane);
    const double width = std::min(a.x + a.width, b.x + b.width) - std::max(a.x, b.x);
    const double height = std::min(a.y + a.height, b.y + b.height) - std::max(a.y, b.y);
    return width > 0 && width * height > leastShare * std::min(a.width * a.height, b.width * b.height);
  });
}
} // namespace

Raster
ReadUnderlay(const Path & path, const Grid & grid)
{
  Raster underlay = ReadImage(path);
  if (underlay.grid.dimension != grid.dimension || !Overlap(underlay.grid, grid))
  {
    Fail(path.string(),
         ": the underlay ",
         underlay.grid.dimension != grid.dimension
           ? Text("is ", underlay.grid.dimension, "D, but the scans are ", grid.dimension, 'D')
           : "hardly overlaps the scans",
         "; give an image in their space, or leave out --underlay");
  }
  // Air is negative in CT, and should be black.
  constexpr double    darkShare = 0.1;
  std::vector<double> values;
  std::ranges::copy_if(underlay.values, std::back_inserter(values), [](float value) { return std::isfinite(value); });
  const auto black = static_cast<float>(values.empty() ? 0 : std::min(0.0, Quantile(values, darkShare)));
  for (float & value : underlay.values)
  {
    value -= black;
  }
  return underlay;
}
} // namespace itk::lot
