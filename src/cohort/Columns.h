#ifndef lot_cohort_Columns_h
#define lot_cohort_Columns_h

#include "cohort/CohortChecks.h"

#include <optional>

namespace itk::lot
{
/** A column's cell in each row, empty where it is missing. Throws, listing the columns, if there is no such one. */
std::vector<std::string>
ReadColumn(const Cohort & cohort, const std::string & column);

/** Empty where it is missing. */
std::string
ReadCell(const Scan & scan, const std::string & column);

bool
HasColumn(const Cohort & cohort, const std::string & column);

/** Whether itk-lot made the scan. */
bool
IsSynthetic(const Scan & scan);

/** The numbers, NaN where one is missing, or nothing if the column names groups. Text does, and so do the numbers of
 * labels, subjects, sites, scanners and the categorical columns. Throws if it is mostly numbers, but not wholly. */
std::optional<VectorXd>
ReadNumbers(const Cohort & cohort, const std::string & column, const std::vector<std::string> & categorical);

/** Whether the column's numbers name groups. */
bool
IsCategorical(const std::string & column, const std::vector<std::string> & categorical);
} // namespace itk::lot

#endif
