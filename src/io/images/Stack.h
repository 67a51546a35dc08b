#ifndef lot_io_images_Stack_h
#define lot_io_images_Stack_h

#include "grid/Field.h"
#include "io/output/StagedOutput.h"
#include "io/pet/Acquisition.h"
#include "itkTransport/Options.h"

#include <memory>
#include <optional>
#include <string_view>

namespace itk::lot
{
constexpr const char * CutShort = "the file is cut short or damaged; copy it again";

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
  /** What each value lost in becoming a float. Empty unless some are so large that labels could be merged. */
  std::vector<float> remainders;
  /** For a file that is read as a displacement field. */
  FieldConvention field;
  /** The file calls them only a list, so a field may have its components there. */
  bool framesMayBeComponents{};
  /** It is null if the image is from no file. */
  std::shared_ptr<const Acquisition> acquisition;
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

/** The unit of what Reduce gives. */
std::string
GetReducedUnit(const Stack & stack, const ReadOptions & options);

/** NIfTI-1 or Analyze, by either half of a pair. Unlike ITK, this refuses a file that is cut short, keeps NaN, and
 * takes the geometry and the scale as SPM does. */
Stack
ReadNifti(const Path & path, bool withVoxels);

/** The same, from the bytes of a .nii file. */
Stack
ParseNifti(std::string_view bytes);

/** Unlike ITK, this knows units, time and all the anatomical spaces. */
Stack
ReadNrrd(const Path & path, bool withVoxels);

/** Any other file that ITK reads. */
Stack
ReadWithItk(const Path & path, bool withVoxels);

/** Says what a file is that no reader takes, as far as its start shows. */
[[noreturn]] void
RefuseFormat(const Path & path);
} // namespace itk::lot

#endif
