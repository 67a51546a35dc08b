#ifndef lot_io_pet_BodyWeight_h
#define lot_io_pet_BodyWeight_h

#include "io/pet/Sidecar.h"

namespace itk::lot
{
/** In kilograms, from the sidecar, or else the scan's session, or else its participant. Throws if none has it. */
Reading
FindBodyWeight(const Path & scan, const Sidecar & sidecar);
} // namespace itk::lot

#endif
