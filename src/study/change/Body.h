#ifndef lot_study_change_Body_h
#define lot_study_change_Body_h

#include "itkTransport/Raster.h"

namespace itk::lot
{
/** A Body holds the scales against which a scan's lesions are judged. */
struct Body
{
  /** Whatever lies below the floor is air. */
  float floor{};
  /** The median is that of the tissue, or zero if there is nothing but lesions. */
  float median{};
  /** Uptake that fills this many voxels is background. */
  std::size_t mostVoxels{};
};

/** The largest lesion is given as a diameter. If that is zero, it is chosen, with room for one of `knownVoxels`. */
Body
FindBody(const Raster & scan, double largest, std::size_t knownVoxels);
} // namespace itk::lot

#endif
