#ifndef lot_io_dicom_DicomAcquisition_h
#define lot_io_dicom_DicomAcquisition_h

#include "io/dicom/DicomInstance.h"
#include "io/pet/Acquisition.h"

namespace itk::lot
{
/** Takes the slices frame by frame, and keeps what it needs of them. SUV follows QIBA's vendor-neutral rules. */
std::shared_ptr<const Acquisition>
MakeDicomAcquisition(const std::vector<const DicomSlice *> & slices);
} // namespace itk::lot

#endif
