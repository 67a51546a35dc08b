#ifndef lot_io_DeviationFiles_h
#define lot_io_DeviationFiles_h

#include "cohort/Cohort.h"
#include "io/output/StagedOutput.h"
#include "itkTransportDeviationResult.h"

namespace itk::lot
{
/** Returns the name of the subfolder that holds one row's images and report. */
std::string
NameScanFolder(std::size_t row, std::size_t rows);

/** Returns the text of deviations.csv, which has a row for each scan. */
std::string
TabulateDeviations(const Cohort & cohort, const std::vector<Deviation> & deviations, double threshold);

/** Returns the text of clusters.csv, which has the clusters of each scan from `first` up to `end`. */
std::string
TabulateDeviationClusters(const Cohort &                 cohort,
                          const std::vector<Deviation> & deviations,
                          std::size_t                    first,
                          std::size_t                    end);

void
WriteDeviationImages(const DeviationImages & images, const Path & folder);
} // namespace itk::lot

#endif
