#ifndef lot_io_tables_SubjectFolders_h
#define lot_io_tables_SubjectFolders_h

#include "io/output/StagedOutput.h"

#include <map>
#include <vector>

namespace itk::lot
{
/** The paths of the scans in each subfolder of a cohort, by its name. */
using ScansByFolder = std::map<std::string, std::vector<Path>>;

/** Whether the subfolders stand for people, as in an export from an archive, rather than for classes. */
bool
AreSubjectFolders(const ScansByFolder & folders);
} // namespace itk::lot

#endif
