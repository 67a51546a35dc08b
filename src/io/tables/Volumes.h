#ifndef lot_io_tables_Volumes_h
#define lot_io_tables_Volumes_h

#include "cohort/Cohort.h"
#include "io/output/StagedOutput.h"

namespace itk::lot
{
/** Returns a scan for each volume of a 4D file, named as SPM does, such as all.nii,3. The file is read once, when the
 * first of them is loaded, and stays in memory. */
Cohort
OpenVolumes(const Path & path);

/** Does the same for a 4D NIfTI file that was given as a whole cohort. Returns nothing for any other file, and for one
 * whose name or sidecar shows it to be a dynamic scan. */
Cohort
OpenLoneVolumes(const Path & path, Notes & notes);
} // namespace itk::lot

#endif
