#ifndef lot_io_dicom_DicomTimes_h
#define lot_io_dicom_DicomTimes_h

#include "io/dicom/DicomPlaces.h"

namespace itk::lot
{
/** All that can tell the slices of one place apart, most telling first. It is NaN where the file does not say. */
using DicomMoment = std::vector<double>;

/** One for each frame of the file. */
std::vector<DicomMoment>
ReadMoments(const DicomFrameTags & tags);

/** Makes the moments of a series comparable, by clearing each entry that any of them lacks. */
void
KeepCommonEntries(const std::vector<DicomMoment *> & moments);
} // namespace itk::lot

#endif
