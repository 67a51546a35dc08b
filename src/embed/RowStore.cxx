#include "embed/RowStore.h"

#include "base/VectorKernels.h"

#include <algorithm>

namespace itk::lot
{
namespace
{

/** Rows are read this many values at a time. */
constexpr std::size_t BlockLength = 4096;
/** Blocks are multiplied in pieces that fit the cache, and that single precision can sum. */
constexpr std::size_t PieceLength = 512;
constexpr std::size_t BandRows = 48;

void
ReadBlock(const RowStore & store, const Rows & rows, std::size_t first, std::size_t count, FloatRows & block)
{
  // Rows that are a power of two apart would evict one another from the cache.
  block.resize(Count(rows), static_cast<EigenIndex>(count + 16));
  for (EigenIndex row = 0; row < block.rows(); ++row)
  {
    store.Read(rows[row], first, count, block.row(row).data());
  }
}

MatrixView<const float>
AsStrided(const FloatRows & matrix)
{
  return { matrix.data(), static_cast<std::size_t>(matrix.cols()) };
}

/** Adds the weighted products of a band of the block's rows with all later rows to the Gram matrix's lower triangle. */
void
AddBand(const FloatRows & block, const Eigen::VectorXf & weights, std::size_t firstRow, MatrixXd & gram)
{
  const auto       top = static_cast<EigenIndex>(firstRow);
  const EigenIndex later = block.rows() - top;
  const EigenIndex band = std::min<EigenIndex>(BandRows, later);
  FloatRows        weighted;
  FloatRows        products(later, band);
  for (EigenIndex first = 0; first < weights.size(); first += PieceLength)
  {
    const EigenIndex count = std::min<EigenIndex>(PieceLength, weights.size() - first);
    weighted = weights.segment(first, count).asDiagonal() * block.block(top, first, band, count).transpose();
    for (EigenIndex row = 0; row < later; row += BandRows)
    {
      MultiplyMatrices(AsStrided(block).From(top + row, first),
                       AsStrided(weighted),
                       { products.row(row).data(), static_cast<std::size_t>(band) },
                       std::min<EigenIndex>(BandRows, later - row),
                       count,
                       band);
    }
    gram.block(top, top, later, band) += products.cast<double>();
  }
}
} // namespace

RowStore::RowStore(std::size_t rows, std::size_t length, const std::shared_ptr<RowBudget> & budget)
  : m_Length(length)
  , m_NumberOfRows(rows)
{
  using RowList = std::vector<std::vector<float>>;
  if (!budget || std::isinf(budget->bytesLeft))
  {
    m_InMemory = std::make_shared<RowList>(rows);
    return;
  }
  const auto            rowBytes = static_cast<double>(length * sizeof(float));
  const std::lock_guard lock(budget->mutex);
  const double          kept = std::min(static_cast<double>(rows), std::floor(budget->bytesLeft / rowBytes));
  if (kept < static_cast<double>(rows))
  {
    m_OnDisk = budget->makeScratchFile();
  }
  budget->bytesLeft -= kept * rowBytes;
  m_InMemory = std::shared_ptr<RowList>(new RowList(static_cast<std::size_t>(kept)),
                                        [budget, bytes = kept * rowBytes](RowList * list) {
                                          delete list;
                                          const std::lock_guard returnLock(budget->mutex);
                                          budget->bytesLeft += bytes;
                                        });
}

void
RowStore::Write(std::size_t row, std::vector<float> values)
{
  if (row < m_InMemory->size())
  {
    (*m_InMemory)[row] = std::move(values);
    return;
  }
  m_OnDisk->Write((row - m_InMemory->size()) * m_Length, values);
}

void
RowStore::Read(std::size_t row, std::size_t first, std::size_t count, float * values) const
{
  if (row < m_InMemory->size())
  {
    std::copy_n(&(*m_InMemory)[row][first], count, values);
    return;
  }
  m_OnDisk->Read((row - m_InMemory->size()) * m_Length + first, count, values);
}

std::vector<float>
RowStore::Read(std::size_t row) const
{
  std::vector<float> values(m_Length);
  Read(row, 0, m_Length, values.data());
  return values;
}

MatrixXd
ComputeGram(const RowStore & store, const std::vector<float> & weights, const Execution & execution)
{
  const Rows        rows = AllRows(store.GetNumberOfRows());
  const std::size_t blocks = (store.GetLength() + BlockLength - 1) / BlockLength;
  // A fixed number of partial sums, so that the result does not depend on the threads. Their memory bounds it.
  const std::size_t parts = std::clamp<std::size_t>(
    (std::size_t{ 1 } << 22) / (rows.size() * rows.size()), 1, std::min<std::size_t>(blocks, 16));
  std::vector<MatrixXd> sums(parts, MatrixXd::Zero(Count(rows), Count(rows)));
  execution.ForEachItem(parts, [&](std::size_t part, const Execution & threads) {
    FloatRows block;
    for (std::size_t index = part * blocks / parts; index < (part + 1) * blocks / parts; ++index)
    {
      const std::size_t     first = index * BlockLength;
      const std::size_t     count = std::min(BlockLength, store.GetLength() - first);
      const Eigen::VectorXf blockWeights = Eigen::VectorXf::NullaryExpr(
        static_cast<EigenIndex>(count), [&](EigenIndex at) { return weights[(first + at) % weights.size()]; });
      if (!blockWeights.isZero(0))
      {
        ReadBlock(store, rows, first, count, block);
        threads.ForEach((rows.size() + BandRows - 1) / BandRows,
                        [&](std::size_t band) { AddBand(block, blockWeights, band * BandRows, sums[part]); });
      }
      threads.Report(static_cast<double>(index) / static_cast<double>(blocks));
    }
  });
  for (std::size_t part = 1; part < parts; ++part)
  {
    sums[0] += sums[part];
  }
  return sums[0].selfadjointView<Eigen::Lower>();
}

std::vector<float>
Combine(const RowStore & store, const Rows & rows, const MatrixXd & coefficients, const Execution & execution)
{
  const FloatRows    factors = coefficients.transpose().cast<float>();
  const std::size_t  length = store.GetLength();
  std::vector<float> combinations(factors.rows() * length);
  execution.ForEach(combinations.empty() ? 0 : (length + BlockLength - 1) / BlockLength, [&](std::size_t index) {
    const std::size_t      first = index * BlockLength;
    const std::size_t      count = std::min(BlockLength, length - first);
    thread_local FloatRows block;
    ReadBlock(store, rows, first, count, block);
    MultiplyMatrices(
      AsStrided(factors), AsStrided(block), { &combinations[first], length }, factors.rows(), rows.size(), count);
  });
  return combinations;
}

std::vector<float>
Average(const RowStore & store, const Rows & rows, const Execution & execution)
{
  return Combine(store, rows, VectorXd::Constant(Count(rows), 1 / static_cast<double>(rows.size())), execution);
}
} // namespace itk::lot
