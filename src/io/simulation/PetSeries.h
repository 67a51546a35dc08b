#ifndef lot_io_simulation_PetSeries_h
#define lot_io_simulation_PetSeries_h

#include "io/output/StagedOutput.h"
#include "itkTransport/Raster.h"

namespace itk::lot
{
/** Writes a volume of SUV, on an upright grid, as the DICOM slices in Bq/ml that a scanner would give for a patient of
 * 70 kg an hour after 370 MBq. The number makes the series' identifiers. */
void
WritePetSeries(const Raster & suv, const std::string & patient, unsigned int number, const Path & folder);
} // namespace itk::lot

#endif
