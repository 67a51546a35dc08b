#ifndef lot_io_Voxels_h
#define lot_io_Voxels_h

#include "io/Stack.h"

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

template <typename T>
double
ConvertVoxel(const char * bytes, std::size_t index, const Conversion & conversion)
{
  T value;
  std::memcpy(&value, bytes + index * conversion.stride * sizeof(T), sizeof(T));
  return static_cast<double>(value) * conversion.slope + conversion.intercept;
}

template <typename T>
void
AppendVoxels(const char * bytes, std::size_t count, const Conversion & conversion, std::vector<float> & values)
{
  const std::size_t start = values.size();
  values.resize(start + count);
  for (std::size_t index = 0; index < count; ++index)
  {
    values[start + index] = static_cast<float>(ConvertVoxel<T>(bytes, index, conversion));
  }
}

using Converter = decltype(&AppendVoxels<float>);

/** Also keeps the remainders of values that are too large for a float to hold every whole number. */
template <typename T>
void
AppendToStack(const char * bytes, std::size_t count, const Conversion & conversion, Stack & stack)
{
  constexpr int     floatDigits = std::numeric_limits<float>::digits;
  const std::size_t start = stack.values.size();
  AppendVoxels<T>(bytes, count, conversion, stack.values);
  if constexpr (std::numeric_limits<T>::digits > floatDigits)
  {
    for (std::size_t index = 0; index < count; ++index)
    {
      if (const float value = stack.values[start + index]; std::abs(value) >= 1 << floatDigits)
      {
        stack.remainders.resize(stack.values.size());
        stack.remainders[start + index] = static_cast<float>(ConvertVoxel<T>(bytes, index, conversion) - value);
      }
    }
  }
  stack.remainders.resize(stack.remainders.empty() ? 0 : stack.values.size());
}

using StackConverter = decltype(&AppendToStack<float>);
} // namespace itk::lot

#endif
