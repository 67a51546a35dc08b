#ifndef lot_study_Direction_h
#define lot_study_Direction_h

#include "embed/MapStore.h"
#include "itkTransport/StudyResults.h"
#include "statistics/LinearModel.h"
#include "study/Design.h"

namespace itk::lot
{
/** The part of a comparison that lies in the tangent plane: the global test, the scores, the direction and the
 * images along it. */
void
FindDirection(const MapStore &          store,
              const Design &            design,
              const LinearModel &       model,
              const ComparisonOptions & options,
              Comparison &              result,
              const Execution &         execution);
} // namespace itk::lot

#endif
