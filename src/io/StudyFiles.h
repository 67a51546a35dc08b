#ifndef lot_io_StudyFiles_h
#define lot_io_StudyFiles_h

#include "io/output/StagedOutput.h"
#include "itkTransport/StudyResults.h"

namespace itk::lot
{
std::string
TabulatePredictions(const Evaluation & evaluation);

/** Returns a row for each metric of the model, and then of each baseline. */
std::string
TabulateMetrics(const Evaluation & evaluation);

std::string
TabulateScores(const Comparison & comparison);

std::string
TabulateRegionChanges(const Comparison & comparison);

/** Writes predictions.csv and metrics.json. */
void
WriteEvaluationFiles(const Evaluation & evaluation, const Path & folder);

/** Writes the images, the tables and comparison.json. */
void
WriteComparisonFiles(const Comparison & comparison, const Path & folder);
} // namespace itk::lot

#endif
