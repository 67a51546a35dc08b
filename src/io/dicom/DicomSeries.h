#ifndef lot_io_dicom_DicomSeries_h
#define lot_io_dicom_DicomSeries_h

#include "io/dicom/DicomInstance.h"

namespace itk::lot
{
struct DicomSeries
{
  /** At least one, each with slices and without a fault. */
  std::vector<DicomInstance> instances;
  /** Its number and description if it was chosen, and empty if there was no choice to make. */
  std::string name;
};

/** The one series among the files that is wanted, by its number, its UID or whole words of its description. With
 * nothing wanted, there must be only one. Throws if a file that may be part of it has a fault. */
DicomSeries
ChooseSeries(std::vector<DicomInstance> instances, const std::string & wanted);
} // namespace itk::lot

#endif
