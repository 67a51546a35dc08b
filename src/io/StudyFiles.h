#ifndef lot_io_StudyFiles_h
#define lot_io_StudyFiles_h

#include "io/output/StagedOutput.h"
#include "itkTransportStudyResults.h"

namespace itk::lot
{
void
WriteEvaluationTables(const Evaluation & evaluation, const Path & folder);

/** Its images and tables. */
void
WriteComparisonFiles(const Comparison & comparison, const Path & folder);
} // namespace itk::lot

#endif
