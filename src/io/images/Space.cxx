#include "io/images/Space.h"

#include "base/Error.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
double
ToMillimetres(const std::string & unit)
{
  static const std::vector<std::pair<double, std::vector<std::string>>> lengths{
    { 1, { "", "?", "pixel", "px", "voxel", "mm", "millimeter", "millimetre" } },
    { 1e3, { "m", "meter", "metre" } },
    { 10, { "cm", "centimeter", "centimetre" } },
    // The micro sign and the letter mu look alike.
    { 1e-3, { "um", "\xC2\xB5m", "\xCE\xBCm", "micron", "micrometer", "micrometre" } },
    { 1e-6, { "nm", "nanometer", "nanometre" } },
    { 25.4, { "in", "inch", "inches" } }
  };
  const std::string name = itksys::SystemTools::LowerCase(unit);
  for (const auto & [length, names] : lengths)
  {
    if (std::ranges::any_of(
          names, [&](const std::string & known) { return name == known || (known.size() > 2 && name == known + 's'); }))
    {
      return length;
    }
  }
  Fail("the unit of space, \"", unit, "\", is not a known length; give the header mm, cm, m, um or nm");
}

void
Place(Grid & grid, const Affine & indexToWorld)
{
  const Matrix3 & matrix = indexToWorld.linear;
  grid.origin = indexToWorld.offset;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    Triple column{ matrix[0][axis], matrix[1][axis], matrix[2][axis] };
    if (grid.size[axis] == 1 && column == Triple{})
    {
      // A slice is given its normal.
      const std::size_t first = (axis + 1) % 3;
      const std::size_t second = (axis + 2) % 3;
      for (std::size_t row = 0; row < 3; ++row)
      {
        const Triple & next = matrix[(row + 1) % 3];
        const Triple & last = matrix[(row + 2) % 3];
        column[row] = next[first] * last[second] - last[first] * next[second];
      }
    }
    grid.spacing[axis] = std::hypot(column[0], column[1], column[2]);
    for (std::size_t row = 0; row < 3; ++row)
    {
      grid.direction[row][axis] = column[row] / grid.spacing[axis];
    }
  }
}
} // namespace itk::lot
