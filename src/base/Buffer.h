#ifndef lot_base_Buffer_h
#define lot_base_Buffer_h

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>

namespace itk::lot
{
/** The most lanes that a kernel uses. */
constexpr std::size_t WidestVector = 16;

/** Asks for large pages where the system has them: first touching small ones can cost as much as a solve. */
void
AdviseLargePages(void * memory, std::size_t bytes);

/** Aligned scratch memory that never shrinks. Zeros follow its end, so that a kernel can finish on a whole vector. */
template <typename T>
class Buffer
{
public:
  /** Leaves the contents unspecified. */
  void
  Resize(std::size_t size)
  {
    if (size + WidestVector > m_Capacity)
    {
      m_Data = hwy::AllocateAligned<T>(size + WidestVector);
      if (!m_Data)
      {
        m_Capacity = 0;
        throw std::bad_alloc();
      }
      m_Capacity = size + WidestVector;
      AdviseLargePages(m_Data.get(), m_Capacity * sizeof(T));
    }
    m_Size = size;
    std::fill_n(m_Data.get() + size, WidestVector, T{});
  }

  std::size_t
  Size() const
  {
    return m_Size;
  }

  T *
  Data(std::size_t offset = 0) const
  {
    return m_Data.get() + offset;
  }

private:
  hwy::AlignedFreeUniquePtr<T[]> m_Data; // NOLINT(modernize-avoid-c-arrays): Highway's own type
  std::size_t                    m_Size{};
  std::size_t                    m_Capacity{};
};

/** Numbers of the form mantissa * 2^exponent, with the mantissa in [1, 2).
 *
 * Sinkhorn's scalings span far more than a double can hold. Logarithms would cost an exponential for every term of
 * every sum, and in single precision would lose digits as they grow. This form does neither. */
struct WideSpan
{
  float *        mantissa;
  std::int32_t * exponent;

  WideSpan
  operator+(std::size_t offset) const
  {
    return { mantissa + offset, exponent + offset };
  }
};

/** The exponent of zero. Anything below half of it counts as zero too. */
constexpr std::int32_t ZeroExponent = -(1 << 30);

class WideBuffer
{
public:
  void
  Resize(std::size_t size)
  {
    m_Mantissa.Resize(size);
    m_Exponent.Resize(size);
  }

  WideSpan
  Data(std::size_t offset = 0) const
  {
    return { m_Mantissa.Data(offset), m_Exponent.Data(offset) };
  }

private:
  Buffer<float>        m_Mantissa;
  Buffer<std::int32_t> m_Exponent;
};
} // namespace itk::lot

#endif
