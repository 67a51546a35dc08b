#include "itkPushforwardImageFilter.h"

#include "base/Error.h"
#include "grid/Pushforward.h"

namespace itk::lot
{
namespace
{
void
CheckPush(const Grid & source, const Raster & field, double time, const Grid & destination)
{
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
  if (!std::all_of(field.values.begin(), field.values.end(), [](float value) { return std::isfinite(value); }))
  {
    Fail("the field has displacements that are not finite");
  }
}
} // namespace

Raster
RunPushforward(ProcessObject & filter, Raster image, const Raster & field, double time, const Grid & destination)
{
  CheckPush(image.grid, field, time, destination);
  return ToImage(Pushforward(ToDensity(std::move(image)), field.values.data(), time, destination, Execution(filter)));
}

LabelImage
RunPushforward(ProcessObject &    filter,
               const LabelImage & labels,
               const Raster &     field,
               double             time,
               const Grid &       destination)
{
  CheckPush(labels.grid, field, time, destination);
  CheckLabelRange(labels);
  return { destination,
           PushLabels(labels.grid, labels.values, field.values.data(), time, destination, Execution(filter)) };
}
} // namespace itk::lot
