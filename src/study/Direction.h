#ifndef lot_study_Direction_h
#define lot_study_Direction_h

#include "embed/Embedding.h"
#include "itkTransport/StudyResults.h"
#include "study/Design.h"

namespace itk::lot
{
/** Sets the comparison's direction and the images along it. The vectors are the scans', in the space. */
void
FindDirection(const MapStore &     store,
              const TangentSpace & space,
              const RowStore &     vectors,
              const Design &       design,
              const LinearModel &  model,
              const Contrast &     contrast,
              Comparison &         result,
              const Execution &    execution);
} // namespace itk::lot

#endif
