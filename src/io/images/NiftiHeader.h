#ifndef lot_io_images_NiftiHeader_h
#define lot_io_images_NiftiHeader_h

#include "io/images/Stack.h"
#include "io/images/Voxels.h"

#include "nifti1_io.h"

namespace itk::lot
{
/** The header and the four bytes that say whether extensions follow. */
constexpr std::size_t FirstNiftiOffset = sizeof(nifti_1_header) + 4;

/** Of NIfTI-1 or of Analyze, whose layout it took over. */
struct NiftiHeader
{
  /** In this machine's byte order. */
  nifti_1_header fields{};
  bool           isSwapped{};
  bool           isAnalyze{};
};

/** Nothing if the bytes do not start with one. */
std::optional<NiftiHeader>
ParseNiftiHeader(std::string_view bytes);

/** All but the values. The path is where to look for the .mat file of an Analyze image. */
Stack
DescribeNifti(const NiftiHeader & header, const Path & path);

/** The slope and the intercept. */
Conversion
FindScale(const NiftiHeader & header);

/** From voxel indices to RAS, if a .mat file of SPM's lies beside the image. Throws if one cannot be read. */
std::optional<Affine>
ReadSpmMatrix(const Path & image);
} // namespace itk::lot

#endif
