#ifndef lot_io_Voxels_h
#define lot_io_Voxels_h

#include <cstring>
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
void
AppendVoxels(const char * bytes, std::size_t count, const Conversion & conversion, std::vector<float> & values)
{
  const std::size_t start = values.size();
  values.resize(start + count);
  for (std::size_t index = 0; index < count; ++index)
  {
    T value;
    std::memcpy(&value, bytes + index * conversion.stride * sizeof(T), sizeof(T));
    values[start + index] = static_cast<float>(static_cast<double>(value) * conversion.slope + conversion.intercept);
  }
}

using Converter = decltype(&AppendVoxels<float>);
} // namespace itk::lot

#endif
