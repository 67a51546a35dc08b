#ifndef lot_io_output_InputParts_h
#define lot_io_output_InputParts_h

#include "io/output/StagedOutput.h"

namespace itk::lot
{
/** Whether reading the input also reads the file: as the rest of an Analyze or NIfTI pair, as data that a MetaImage or
 * NRRD header names, or as a DICOM file in a folder. */
bool
IsPartOfInput(const Path & file, const Path & input);
} // namespace itk::lot

#endif
