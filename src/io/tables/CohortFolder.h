#ifndef lot_io_tables_CohortFolder_h
#define lot_io_tables_CohortFolder_h

#include "cohort/Cohort.h"
#include "io/output/StagedOutput.h"

namespace itk::lot
{
/** Whether the path is a folder of DICOM slices or an image file, even in a format that cannot be read. */
bool
IsOneScan(const Path & path);

/** If its format cannot be read, that is its problem. */
Scan
OpenScan(const Path & path, const std::string & series);

/** The names of subfolders become labels, or subjects if each holds one person. */
Cohort
ReadCohortFolder(const Path & folder, const std::string & series, Notes & notes);
} // namespace itk::lot

#endif
