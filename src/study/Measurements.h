#ifndef lot_study_Measurements_h
#define lot_study_Measurements_h

#include "embed/MapStore.h"
#include "statistics/LinearModel.h"

namespace itk::lot
{
/** A measurement of each scan at many places. A row of the store holds each channel in turn, and the true values are
 * those times the scan's factor. */
struct Measurements
{
  const RowStore & values;
  VectorXd         factors;
  Shape            shape;
  /** These channels are tested together. */
  std::size_t firstChannel{};
  std::size_t channels{ 1 };
  /** These places are tested, and are in order. */
  Rows tested{};
};

/** The model's residuals at the tested places, scaled to unit length, in blocks that fit in the processor's cache. */
class ResidualBlocks
{
public:
  /** The store lends its memory budget. */
  ResidualBlocks(const Measurements & measurements,
                 const LinearModel &  model,
                 const MapStore &     store,
                 const Execution &    execution);

  std::size_t
  GetCount() const
  {
    return m_Blocks.GetNumberOfRows();
  }

  /** The number of places in a block. The last is padded with zeros. */
  std::size_t
  GetWidth() const
  {
    return m_Width;
  }

  /** Gives a row for each of the model's, with a column for each place in each channel. */
  void
  Read(std::size_t block, FloatRows & residuals) const;

private:
  EigenIndex  m_Rows;
  std::size_t m_Width;
  RowStore    m_Blocks;
};
} // namespace itk::lot

#endif
