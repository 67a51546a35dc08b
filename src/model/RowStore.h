#ifndef lot_model_RowStore_h
#define lot_model_RowStore_h

#include "statistics/Gram.h"
#include "transport/Execution.h"

namespace itk::lot
{
/** Long vectors of one length, written whole and read back in blocks. Threads may work on different rows. */
class RowStore
{
public:
  RowStore(std::size_t rows, std::size_t length);

  std::size_t
  GetNumberOfRows() const
  {
    return m_Rows.size();
  }

  std::size_t
  GetLength() const
  {
    return m_Length;
  }

  void
  Write(std::size_t row, std::vector<float> values);
  void
  Read(std::size_t row, std::size_t first, std::size_t count, float * values) const;
  std::vector<float>
  Read(std::size_t row) const;

private:
  std::size_t                     m_Length;
  std::vector<std::vector<float>> m_Rows;
};

/** The inner products of the rows. The weights repeat along a row, once for each component of a field. */
Matrix
ComputeGram(const RowStore & store, const std::vector<float> & weights, const Execution & execution);

/** For each column of coefficients, that combination of the rows, one after another. */
std::vector<float>
Combine(const RowStore & store, const Rows & rows, const Matrix & coefficients, const Execution & execution);

std::vector<float>
Average(const RowStore & store, const Rows & rows, const Execution & execution);
} // namespace itk::lot

#endif
