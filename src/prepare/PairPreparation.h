#ifndef lot_prepare_PairPreparation_h
#define lot_prepare_PairPreparation_h

#include "prepare/Preparation.h"

namespace itk::lot
{
/** A baseline and a follow-up, ready to be mapped. The first keeps its grid unless a spacing is asked for, and both
 * come back untouched if there is nothing to do. `units` gets those that the scans declare, unless they become SUVR. */
std::array<Raster, 2>
PreparePair(const Cohort &               pair,
            const PreparationSetup &     setup,
            Notes &                      notes,
            const Execution &            execution,
            std::array<std::string, 2> * units = nullptr);
} // namespace itk::lot

#endif
