#ifndef lot_io_images_Voxels_h
#define lot_io_images_Voxels_h

#include "io/images/Stack.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

namespace itk::lot
{
/** How to take values from a file's bytes: every stride-th one, times the slope, plus the intercept. */
struct Conversion
{
  std::size_t stride{ 1 };
  double      slope{ 1 };
  double      intercept{};
};

/** From here on, a float no longer holds every whole number. */
constexpr float FirstInexactLabel = 1 << std::numeric_limits<float>::digits;

template <typename T>
void
AppendVoxels(const char * bytes, std::size_t count, const Conversion & conversion, Stack & stack)
{
  const auto convert = [&](std::size_t index) {
    T value;
    std::memcpy(&value, bytes + index * conversion.stride * sizeof(T), sizeof(T));
    return static_cast<double>(value) * conversion.slope + conversion.intercept;
  };
  const std::size_t start = stack.values.size();
  stack.values.resize(start + count);
  float * const values = &stack.values[start];
  unsigned int  isLarge = 0;
  for (std::size_t index = 0; index < count; ++index)
  {
    values[index] = static_cast<float>(convert(index));
    isLarge |= static_cast<unsigned int>(std::abs(values[index]) >= FirstInexactLabel);
  }
  if (isLarge != 0 || !stack.remainders.empty())
  {
    stack.remainders.resize(start + count);
    for (std::size_t index = 0; index < count; ++index)
    {
      if (std::isfinite(values[index]))
      {
        stack.remainders[start + index] = static_cast<float>(convert(index) - values[index]);
      }
    }
  }
}

using Converter = decltype(&AppendVoxels<float>);
} // namespace itk::lot

#endif
