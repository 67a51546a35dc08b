#include "itkPushforwardImageFilter.h"

#include "base/Error.h"
#include "grid/Pushforward.h"
#include "transport/Growth.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
void
RequireNotNegative(const Raster & image, const char * name)
{
  if (!std::ranges::all_of(image.values, [](float value) { return value >= 0 && std::isfinite(value); }))
  {
    Fail("the ",
         name,
         " has values that are negative or not finite; give it as map writes it, not in percent or as a logarithm");
  }
}

void
CheckPush(const Grid & source, const MapImages & map, double time, const Grid & destination)
{
  const Raster & field = map.field;
  if (!std::isfinite(time))
  {
    Fail("the time must be a finite number, not ", time);
  }

  CheckGrid(destination);
  if (!IsSameGrid(source, field.grid))
  {
    Fail("the field (",
         DescribeSize(field.grid),
         ") is not on the grid of the image (",
         DescribeSize(source),
         "); push the template that the field was computed from, or an image on its grid");
  }
  if (!std::ranges::all_of(field.values, [](float value) { return std::isfinite(value); }))
  {
    Fail("the field has displacements that are not finite");
  }
  if (!map.growth.values.empty() && !IsSameGrid(source, map.growth.grid))
  {
    Fail("the growth image (",
         DescribeSize(map.growth.grid),
         ") is not on the grid of the image (",
         DescribeSize(source),
         "); give the one that was written with the field");
  }
  RequireNotNegative(map.growth, "growth image");
  RequireNotNegative(map.newMass, "image of new mass");
}
} // namespace

Raster
RunPushforward(ProcessObject & filter, Raster image, const MapImages & map, double time, const Grid & destination)
{
  CheckPush(image.grid, map, time, destination);
  return PushWithGrowth(std::move(image), map, time, destination, Execution(filter));
}

LabelImage
RunPushforward(ProcessObject &    filter,
               const LabelImage & labels,
               const MapImages &  map,
               double             time,
               const Grid &       destination)
{
  CheckPush(labels.grid, map, time, destination);
  if (!map.growth.values.empty() || !map.newMass.values.empty())
  {
    Fail("a segmentation has no mass to grow; move it by the field alone");
  }
  CheckLabelRange(labels);
  return { destination,
           PushLabels(labels.grid, labels.values, map.field.values.data(), time, destination, Execution(filter)) };
}
} // namespace itk::lot
