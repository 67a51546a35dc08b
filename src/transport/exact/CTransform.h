#ifndef lot_transport_exact_CTransform_h
#define lot_transport_exact_CTransform_h

#include "grid/Geometry.h"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace itk::lot
{
/** The least of c(x, y) - potential(y) over all y, and the tag of a y that gives it. */
template <typename T>
struct Nearest
{
  /** Marks a voxel that takes no part. */
  static constexpr T None = std::numeric_limits<T>::max();

  T            value{ None };
  std::int32_t tag{};
};

/** The c-transform for c(i, j) = sum_axis weights[axis] (i - j)[axis]^2, one axis at a time.
 *
 * Along a line the best j moves forward with i, so bisection finds all in O(n log n). It only adds and compares, so
 * with integers it is exact. The input holds minus the potential. */
template <typename T>
class CTransform
{
public:
  static std::vector<Nearest<T>>
  Apply(std::vector<Nearest<T>> values, Shape shape, const Shape & to, const std::array<T, 3> & weights)
  {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      if (shape[axis] > 1 || to[axis] > 1)
      {
        values = CTransform(weights[axis], Strides(shape)[axis]).Along(values, shape[axis], to[axis]);
        shape[axis] = to[axis];
      }
    }
    return values;
  }

private:
  struct Candidate
  {
    Nearest<T> nearest;
    int        position;
  };

  CTransform(T weight, std::size_t stride)
    : m_Weight(weight)
    , m_Stride(stride)
  {}

  std::vector<Nearest<T>>
  Along(const std::vector<Nearest<T>> & input, std::size_t inputs, std::size_t outputs)
  {
    std::vector<Nearest<T>> output(input.size() / inputs * outputs);
    for (std::size_t line = 0; line < input.size() / inputs; ++line)
    {
      const std::size_t sheet = line / m_Stride * m_Stride;
      m_Candidates.clear();
      for (std::size_t j = 0; j < inputs; ++j)
      {
        if (const Nearest<T> & nearest = input[sheet * inputs + line - sheet + j * m_Stride];
            nearest.value != Nearest<T>::None)
        {
          m_Candidates.push_back({ nearest, static_cast<int>(j) });
        }
      }
      if (!m_Candidates.empty())
      {
        Bisect(&output[sheet * outputs + line - sheet], 0, static_cast<int>(outputs), 0, m_Candidates.size() - 1);
      }
    }
    return output;
  }

  void
  Bisect(Nearest<T> * output, int first, int end, std::size_t low, std::size_t high) const
  {
    while (first < end)
    {
      const int   i = (first + end) / 2;
      std::size_t best = low;
      T           least = Nearest<T>::None;
      for (std::size_t index = low; index <= high; ++index)
      {
        const int distance = i - m_Candidates[index].position;
        const T   value = m_Candidates[index].nearest.value + m_Weight * (distance * distance);
        best = value < least ? index : best;
        least = std::min(value, least);
      }
      output[i * m_Stride] = { least, m_Candidates[best].nearest.tag };
      Bisect(output, first, i, low, best);
      first = i + 1;
      low = best;
    }
  }

  T                      m_Weight;
  std::size_t            m_Stride;
  std::vector<Candidate> m_Candidates;
};
} // namespace itk::lot

#endif
