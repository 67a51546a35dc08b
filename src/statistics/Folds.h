#ifndef lot_statistics_Folds_h
#define lot_statistics_Folds_h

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

/** One fold for each group that has rows, holding it out. */
std::vector<Fold>
HoldOutEach(const Grouping & groups);

/** Folds that keep each subject whole and, as far as that allows, have equal shares of each class. There are fewer
 * than asked for if the subjects are fewer. */
std::vector<Fold>
MakeFolds(const Grouping & classes, const Grouping & subjects, std::size_t folds, unsigned int seed);

/** The number of subjects in the class that has the fewest. */
std::size_t
CountFewestSubjects(const Grouping & classes, const Grouping & subjects);
} // namespace itk::lot

#endif
