#ifndef lot_io_TransformFile_h
#define lot_io_TransformFile_h

#include "grid/Geometry.h"
#include "io/output/StagedOutput.h"

namespace itk::lot
{
/** How a scan lies in the common space. */
struct ScanTransform
{
  unsigned int dimension{};
  /** It takes a point of the common space to the scan's, which is how ITK and 3D Slicer resample the scan. */
  Affine toScan;
  /** If the common space is only that of one of the scans, no image on another grid is known to lie in it. */
  std::optional<Grid> onlyGrid{};
};

/** Writes ITK's text format. */
void
WriteTransform(const ScanTransform & transform, const Path & path);

/** Reads one affine transform in ITK's text format. A failure names the file. */
ScanTransform
ReadTransform(const Path & path);
} // namespace itk::lot

#endif
