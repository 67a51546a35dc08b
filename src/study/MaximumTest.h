#ifndef lot_study_MaximumTest_h
#define lot_study_MaximumTest_h

#include "base/Execution.h"
#include "statistics/LinearModel.h"

namespace itk::lot
{
/** For each measurement. */
struct ColumnTests
{
  std::vector<float> effect;
  std::vector<float> t;
  /** Two-sided, with the family-wise error controlled by the maximum statistic (Nichols and Holmes, 2002). */
  std::vector<float> p;
};

/** read(first, count) gives those measurements, with a row for each scan. Only those that isTested accepts join the
 * family; the others get an effect, but a t of zero and a p of one. */
ColumnTests
TestColumns(const LinearModel &                                       model,
            std::size_t                                               columns,
            const std::function<MatrixXd(std::size_t, std::size_t)> & read,
            const std::function<bool(std::size_t)> &                  isTested,
            const Execution &                                         execution);
} // namespace itk::lot

#endif
