#ifndef lot_io_dicom_DicomScale_h
#define lot_io_dicom_DicomScale_h

#include "io/dicom/DicomPixels.h"

#include <limits>

namespace itk::lot
{
/** What the stored values of a slice stand for. */
struct DicomScale
{
  /** Holds for the stored values from `first` to `last`. */
  struct Range
  {
    double slope{ 1 };
    double intercept{};
    double first{ -std::numeric_limits<double>::infinity() };
    double last{ std::numeric_limits<double>::infinity() };
    /** Takes the place of the slope and the intercept, unless it is empty. */
    DicomTable table{};
  };

  std::vector<Range> ranges;
  /** As Units (0054,1001) spells it. Empty if the file does not say. */
  std::string unit;
  /** As the file spells it, with any note on the kind of SUV. */
  std::string unitCode{};

  /** Zero stays zero if no range holds it, as the background. For any other such value, this throws. */
  double
  operator()(double stored) const;
};

/** From the slice's real-world value mapping if it has one, and otherwise from its rescaling. */
DicomScale
ReadScale(const DicomTags & tags, const DicomPixels & pixels);
} // namespace itk::lot

#endif
