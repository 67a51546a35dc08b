#ifndef lot_io_Stack_h
#define lot_io_Stack_h

#include "io/StagedOutput.h"
#include "itkTransportOptions.h"
#include "itkTransportRaster.h"

#include <optional>

namespace itk::lot
{
/** All that a file or a DICOM series holds. */
struct Stack
{
  Grid        grid;
  std::size_t frames{ 1 };
  std::size_t channels{ 1 };
  /** Grey or colour, perhaps with alpha. */
  bool isPicture{};
  /** By channel, then frame, then voxel. Empty if only the header was read. */
  std::vector<float> values;
  /** These two are as in ImageHeader. */
  std::string unit;
  std::string series;
};

/** Throws if it is past the size limits. Call it before allocating. */
void
CheckSize(const Stack & stack);

/** A volume of one slice becomes a 2D grid. */
Grid
Flatten(const Grid & grid);

/** The one scalar image that the options pick. Throws, with advice, if they must pick and do not. */
Raster
Reduce(Stack stack, const ReadOptions & options);

/** Nothing for a file that ITK must read instead, such as one with colour. Either way, a file whose voxels are cut
 * short is refused: ITK would fill it with zeros. This also keeps NaN, and prefers the sform as SPM and FSL do. */
std::optional<Stack>
ReadNifti(const Path & path, bool withVoxels);

/** Any other file that ITK reads. */
Stack
ReadWithItk(const Path & path, bool withVoxels);
} // namespace itk::lot

#endif
