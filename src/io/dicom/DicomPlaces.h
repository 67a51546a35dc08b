#ifndef lot_io_dicom_DicomPlaces_h
#define lot_io_dicom_DicomPlaces_h

#include "io/dicom/DicomPixels.h"
#include "itkTransport/Raster.h"

namespace itk::lot
{
/** The tags of a file, and those that its functional groups give each of its frames. */
struct DicomFrameTags
{
  DicomTags              file;
  std::vector<DicomTags> groups;

  DicomTags
  Of(std::size_t frame) const
  {
    return groups[frame].Over(file);
  }
};

/** Throws if the functional groups are not one for each frame. */
DicomFrameTags
ListFrameTags(const DicomTags & file, std::size_t frames);

/** A tag with one number for each frame, or none. Throws if it has any other count. */
std::vector<double>
GetFrameVector(const DicomFrameTags & tags, DicomTag tag);

/** Where each frame lies: a grid of one slice, 1 mm thick, whose third axis is its normal. */
std::vector<Grid>
PlaceFrames(const DicomFrameTags & tags, const DicomPixels & pixels);

/** Whether the first frame states its position, orientation and pixel spacing, rather than take the defaults. */
bool
HasGeometry(const DicomFrameTags & tags);
} // namespace itk::lot

#endif
