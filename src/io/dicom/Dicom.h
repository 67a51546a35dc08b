#ifndef lot_io_dicom_Dicom_h
#define lot_io_dicom_Dicom_h

#include "io/images/Stack.h"

namespace itk::lot
{
bool
IsDicomFile(const Path & path);

/** Whether the folder itself, rather than one inside it, holds DICOM files. */
bool
HoldsDicom(const Path & folder);

/** Reads one file, or one series of a folder. The series may be empty if the folder has only one. */
Stack
ReadDicom(const Path & path, const std::string & series, bool withVoxels);
} // namespace itk::lot

#endif
