#ifndef lot_report_Underlay_h
#define lot_report_Underlay_h

#include "io/output/StagedOutput.h"
#include "itkTransport/Raster.h"

namespace itk::lot
{
/** Reads an image to draw under results on this grid, and refuses one that lies elsewhere. */
Raster
ReadUnderlay(const Path & path, const Grid & grid);
} // namespace itk::lot

#endif
