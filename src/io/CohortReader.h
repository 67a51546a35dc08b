#ifndef lot_io_CohortReader_h
#define lot_io_CohortReader_h

#include "io/StagedOutput.h"
#include "model/Cohort.h"

namespace itk::lot
{
/** From a table, a folder that holds cohort.csv, a folder of images, or a folder with a subfolder for each class. */
Cohort
ReadCohort(const Path & path);
} // namespace itk::lot

#endif
