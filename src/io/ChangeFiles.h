#ifndef lot_io_ChangeFiles_h
#define lot_io_ChangeFiles_h

#include "itkTransport/Output.h"
#include "itkTransportChangeResult.h"

namespace itk::lot
{
/** Returns the text of lesions.csv. */
std::string
TabulateLesions(const Change & change);

/** Writes the images, lesions.csv and change.json. */
void
WriteChangeFiles(const Change & change, const Path & folder);
} // namespace itk::lot

#endif
