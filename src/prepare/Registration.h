#ifndef lot_prepare_Registration_h
#define lot_prepare_Registration_h

#include "grid/Density.h"
#include "grid/Geometry.h"

namespace itk::lot
{
/** The rigid or affine motion that best correlates a scan with a target, by ITK's registration, from their centres of
 * mass. It uses one thread and no random numbers, so it always gives the same result. */
Affine
Register(const Density & scan, const Density & target, bool isAffine);
} // namespace itk::lot

#endif
