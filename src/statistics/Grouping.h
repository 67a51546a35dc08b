#ifndef lot_statistics_Grouping_h
#define lot_statistics_Grouping_h

#include "statistics/Gram.h"

#include <map>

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

/** The rows that have one key are one group. Groups are numbered as they first occur. */
inline Grouping
GroupByKey(const std::vector<std::size_t> & keys)
{
  std::map<std::size_t, std::size_t> numbers;
  Grouping                           groups;
  for (const std::size_t key : keys)
  {
    groups.ofRow.push_back(numbers.emplace(key, numbers.size()).first->second);
  }
  groups.count = numbers.size();
  return groups;
}

/** One row for each training row, with a one in the column of its class. */
inline MatrixXd
Indicators(const Grouping & classes, const Rows & training)
{
  return MatrixXd::NullaryExpr(
    Count(training), static_cast<EigenIndex>(classes.count), [&](EigenIndex row, EigenIndex column) {
      return static_cast<EigenIndex>(classes.ofRow[training[row]]) == column ? 1.0 : 0.0;
    });
}

struct Fold
{
  Rows training;
  Rows heldOut;
};
} // namespace itk::lot

#endif
