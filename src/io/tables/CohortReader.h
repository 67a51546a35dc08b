#ifndef lot_io_tables_CohortReader_h
#define lot_io_tables_CohortReader_h

#include "cohort/Cohort.h"
#include "io/tables/Table.h"

namespace itk::lot
{
/** From a table, a folder that holds cohort.csv, a BIDS root, a folder of scans, a folder with a subfolder for each
 * class or each subject, or a single scan. A table may have at most so many rows, and its headers are added to those
 * given. */
Cohort
ReadCohort(const Path &               path,
           const TableOptions &       options,
           Notes &                    notes,
           std::size_t                mostRows = MostTableRows,
           std::vector<std::string> * headers = nullptr);

/** Relative paths start at the folder. */
Cohort
ParseCohortTable(const std::string &        text,
                 const Path &               folder,
                 const TableOptions &       options,
                 Notes &                    notes,
                 std::size_t                mostRows = MostTableRows,
                 std::vector<std::string> * headers = nullptr);

/** The file that one of a scan's cells names. */
Path
LocateCell(const Scan & scan, const std::string & cell);
} // namespace itk::lot

#endif
