#ifndef lot_prepare_Alignment_h
#define lot_prepare_Alignment_h

#include "prepare/Preparation.h"

namespace itk::lot
{
/** Finds what the scans are aligned to, and places them. Without a standard space, registration ends in the anchor
 * scan's. With `isAnchorFixed`, every alignment does, and that scan does not move. */
std::vector<Placement>
FitAlignment(const Cohort &    cohort,
             std::size_t       anchor,
             bool              isAnchorFixed,
             Preparation &     preparation,
             const Execution & execution);

/** The mean of densities that share a grid, with unit mass. */
Density
AverageDensities(const std::vector<Density> & images);

/** Loads each scan in turn, for work(row, scan, threads). A failure names the scan. */
void
ForEachScan(const Cohort &                                                            cohort,
            const Preparation &                                                       preparation,
            const Execution &                                                         execution,
            const std::function<void(std::size_t, LoadedScan &, const Execution &)> & work);
} // namespace itk::lot

#endif
