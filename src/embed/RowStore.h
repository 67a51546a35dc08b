#ifndef lot_embed_RowStore_h
#define lot_embed_RowStore_h

#include "base/Execution.h"
#include "embed/Storage.h"
#include "statistics/Gram.h"

#include <mutex>

namespace itk::lot
{
/** The memory that several row stores share, and where the rows go that do not fit. */
struct RowBudget
{
  RowBudget(double bytes, std::function<std::unique_ptr<ScratchFile>()> makeFile)
    : bytesLeft(bytes)
    , makeScratchFile(std::move(makeFile))
  {}

  std::mutex                                    mutex;
  double                                        bytesLeft;
  std::function<std::unique_ptr<ScratchFile>()> makeScratchFile;
};

/** Long vectors of one length, each written once and read back in blocks. Threads may work on different rows. */
class RowStore
{
public:
  /** With no budget, all stay in memory. */
  RowStore(std::size_t rows, std::size_t length, const std::shared_ptr<RowBudget> & budget = nullptr);

  std::size_t
  GetNumberOfRows() const
  {
    return m_NumberOfRows;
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
  std::size_t m_Length;
  std::size_t m_NumberOfRows;
  /** The first rows. They give their share of the budget back when they go. */
  std::shared_ptr<std::vector<std::vector<float>>> m_InMemory;
  std::unique_ptr<ScratchFile>                     m_OnDisk;
};

/** The inner products of the rows. The weights repeat along a row, once for each component of a field. */
MatrixXd
ComputeGram(const RowStore & store, const std::vector<float> & weights, const Execution & execution);

/** For each column of coefficients, that combination of the rows, one after another. */
std::vector<float>
Combine(const RowStore & store, const Rows & rows, const MatrixXd & coefficients, const Execution & execution);

std::vector<float>
Average(const RowStore & store, const Rows & rows, const Execution & execution);
} // namespace itk::lot

#endif
