#ifndef lot_io_dicom_DicomTable_h
#define lot_io_dicom_DicomTable_h

#include "io/dicom/DicomTags.h"

namespace itk::lot
{
/** Gives the value of each whole number from `first` on. */
struct DicomTable
{
  double              first{};
  std::vector<double> values;

  /** The ends hold for numbers beyond them. */
  double
  operator()(double stored) const;
};

/** From a table's descriptor and data, as in PS3.3 C.11.1.1. */
DicomTable
ReadDicomTable(const DicomTags & tags, DicomTag descriptor, DicomTag data, bool isSigned);

/** A tag that may be US or SS reads as US where the file gives no type. This gives the SS that it stood for. */
double
AsSignedShort(double number);
} // namespace itk::lot

#endif
