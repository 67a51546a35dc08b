#ifndef lot_io_CohortReader_h
#define lot_io_CohortReader_h

#include "io/StagedOutput.h"
#include "model/Cohort.h"

namespace itk::lot
{
/** From a table, a folder that holds cohort.csv, a folder of scans, a folder with a subfolder for each class, or a
 * single scan. */
Cohort
ReadCohort(const Path & path, const TableOptions & options, Notes & notes);

/** Relative paths start at the folder. */
Cohort
ParseCohortTable(const std::string & text, const Path & folder, const TableOptions & options, Notes & notes);
} // namespace itk::lot

#endif
