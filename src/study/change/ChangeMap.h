#ifndef lot_study_change_ChangeMap_h
#define lot_study_change_ChangeMap_h

#include "study/change/Lesions.h"

namespace itk::lot
{
/** Maps each lesion to itself, or else the one whole scan to the other. It sets the change's mapped images, growth,
 * displacement, new uptake, reach and round trip, and each lesion's reach. */
void
MapChange(Change & change, std::vector<Lesion> & lesions, const MapOptions & options, const Execution & execution);
} // namespace itk::lot

#endif
