#ifndef lot_io_dicom_DicomStack_h
#define lot_io_dicom_DicomStack_h

#include "io/dicom/DicomInstance.h"
#include "io/images/Stack.h"

namespace itk::lot
{
/** Where a slice of a file goes in a stack. */
struct DicomSlot
{
  std::size_t instance{};
  /** Among the slices of the instance. */
  std::size_t slice{};
  /** Along the stack's third axis. */
  std::size_t level{};
  std::size_t frame{};
};

struct DicomArrangement
{
  /** It has no values. */
  Stack stack;
  /** One for each level of each frame, in the order of the files. A slice that is there twice has one. */
  std::vector<DicomSlot> slots;
};

/** Sorts the slices by place and time. Throws unless they fill a grid in every frame, in one unit, and are as many as
 * were declared. */
DicomArrangement
ArrangeSlices(const std::vector<DicomInstance> & instances, const DicomDeclaration & declared);
} // namespace itk::lot

#endif
