#include "itkPushforwardImageFilter.h"

#include "transport/Error.h"
#include "transport/Pushforward.h"

namespace itk::lot
{
Raster
RunPushforward(ProcessObject & filter, Raster image, const Raster & field, double time, const Grid & destination)
{
  if (!std::isfinite(time))
  {
    Fail("the time must be a finite number, not ", time);
  }
  const Density density = ToDensity(std::move(image));
  CheckGrid(destination);
  if (!IsSameGrid(density.grid, field.grid))
  {
    Fail("the field (",
         DescribeSize(field.grid),
         ") is not on the grid of the image (",
         DescribeSize(density.grid),
         "); push the template that the field was computed from, or an image on its grid");
  }
  if (!std::all_of(field.values.begin(), field.values.end(), [](float value) { return std::isfinite(value); }))
  {
    Fail("the field has displacements that are not finite");
  }
  return ToImage(Pushforward(density, field.values.data(), time, destination, Execution(filter)));
}
} // namespace itk::lot
