#ifndef lot_itk_ImageInMemory_h
#define lot_itk_ImageInMemory_h

#include "itkTransportCohort.h"
#include "cohort/Cohort.h"

namespace itk::lot
{
/** Keeps an ITK image rather than copying it, after bringing it up to date. */
std::shared_ptr<const ImageProvider>
KeepImage(const DataObject * image);

/** Returns when the kept image last changed, and zero for any other provider, or none. */
ModifiedTimeType
GetMTime(const std::shared_ptr<const ImageProvider> & provider);

/** Returns the input itself if it is a cohort, and otherwise a cohort of that one image. */
TransportCohort::ConstPointer
AsCohort(const DataObject * input);
} // namespace itk::lot

#endif
