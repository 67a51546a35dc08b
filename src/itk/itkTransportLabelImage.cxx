#include "itkTransport/LabelImage.h"

#include "base/Error.h"

#include <algorithm>

namespace itk::lot
{
void
CheckLabelRange(const LabelImage & labels)
{
  // A file's label is read as the sum of two floats.
  constexpr int mostBits = 2 * std::numeric_limits<float>::digits;
  const double  limit = std::ldexp(1.0, mostBits);
  if (std::ranges::any_of(labels.values, [&](double label) { return std::abs(label) >= limit; }))
  {
    Fail("labels of 2^", mostBits, " or more cannot be kept apart; renumber them");
  }
}

void
RefusePixelType(double label)
{
  Fail("the output's pixel type cannot hold the label ",
       std::llround(label),
       "; give the filter an output image of a wider type, such as double");
}
} // namespace itk::lot
