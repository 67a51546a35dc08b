#ifndef itkTransport_ImageFiles_h
#define itkTransport_ImageFiles_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/Output.h"
#include "itkTransportFieldFile.h"
#include "itkTransport/LabelImage.h"
#include "itkTransport/Options.h"

namespace itk::lot
{
/** Reads a file, or a folder of DICOM slices, of which `series` chooses one. A failure names the file. */
LinearOptimalTransport_EXPORT Raster
ReadImage(const Path & path, const ReadOptions & options = {}, const std::string & series = {});

/** Reads a segmentation as ReadImage would, but keeps whole numbers exact. */
LinearOptimalTransport_EXPORT LabelImage
ReadLabels(const Path & path, const ReadOptions & options = {}, const std::string & series = {});

/** Fails now if the name has no format that keeps real values and geometry. */
LinearOptimalTransport_EXPORT void
CheckImageFormat(const Path & path);

/** Writes nothing but the grid and the values. The file appears whole or not at all. */
LinearOptimalTransport_EXPORT void
WriteImage(const Raster & image, const Path & path);

/** Writes the labels as floats, or as doubles if a label needs them. */
LinearOptimalTransport_EXPORT void
WriteLabels(const LabelImage & labels, const Path & path);

/** Returns the ending for images that the library names itself. */
inline std::string
DefaultEnding(const Grid & grid)
{
  return grid.dimension == 3 ? ".nii" : ".nrrd";
}

enum class ImageFormat : std::uint8_t
{
  Auto,
  Nifti,
  CompressedNifti,
  Nrrd,
  MetaImage
};

LinearOptimalTransport_EXPORT Option
FormatOption(ImageFormat & format);

LinearOptimalTransport_EXPORT std::string
ChooseEnding(ImageFormat format, const Grid & grid);
} // namespace itk::lot

#endif
