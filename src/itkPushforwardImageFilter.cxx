#include "itkPushforwardImageFilter.h"

#include "transport/Error.h"
#include "transport/Pushforward.h"

namespace itk::lot
{
Raster
RunPushforward(ProcessObject & filter,
               Raster          image,
               const Raster &  field,
               double          time,
               bool            movesLabels,
               const Grid &    destination)
{
  if (!std::isfinite(time))
  {
    Fail("the time must be a finite number, not ", time);
  }

  CheckGrid(destination);
  if (!IsSameGrid(image.grid, field.grid))
  {
    Fail("the field (",
         DescribeSize(field.grid),
         ") is not on the grid of the image (",
         DescribeSize(image.grid),
         "); push the template that the field was computed from, or an image on its grid");
  }
  if (!std::all_of(field.values.begin(), field.values.end(), [](float value) { return std::isfinite(value); }))
  {
    Fail("the field has displacements that are not finite");
  }
  const Execution execution(filter);
  return movesLabels
           ? PushLabels(image, field.values.data(), time, destination, execution)
           : ToImage(Pushforward(ToDensity(std::move(image)), field.values.data(), time, destination, execution));
}
} // namespace itk::lot
