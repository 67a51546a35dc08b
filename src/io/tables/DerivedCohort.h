#ifndef lot_io_tables_DerivedCohort_h
#define lot_io_tables_DerivedCohort_h

#include "cohort/Cohort.h"

#include <set>

namespace itk::lot
{
struct AddedColumn
{
  std::string              header;
  std::vector<std::string> cells;
};

/** Images that were made from a cohort's, the same number from each scan in turn. */
struct DerivedCohort
{
  std::vector<std::string> paths;
  std::vector<AddedColumn> added;
  /** These columns, in lower case, apply only to the scans that the images came from. */
  std::set<std::string> spent;
};

/** Returns a cohort.csv that keeps these columns of the cohort. Those that are spent or added get the prefix source_.
 */
std::string
FormatDerivedCohort(const Cohort & cohort, std::vector<std::string> columns, const DerivedCohort & derived);
} // namespace itk::lot

#endif
