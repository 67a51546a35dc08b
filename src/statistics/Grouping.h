#ifndef lot_statistics_Grouping_h
#define lot_statistics_Grouping_h

#include "statistics/Gram.h"

namespace itk::lot
{
/** A number from zero for each row, such as its class or its subject. */
struct Grouping
{
  Rows        ofRow;
  std::size_t count{};

  std::vector<Rows>
  Split() const
  {
    return SplitByGroup(ofRow, count);
  }
};

struct Fold
{
  Rows training;
  Rows heldOut;
};
} // namespace itk::lot

#endif
