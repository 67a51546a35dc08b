#include "io/dicom/DicomPlaces.h"

#include "base/Error.h"
#include "grid/Geometry.h"
#include "io/dicom/DicomDictionary.h"

#include "itkCrossHelper.h"
#include "itkVector.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::lot
{
namespace
{
using Direction = Vector<double, 3>;

std::vector<double>
GetExactly(const DicomTags & tags, DicomTag tag, const std::vector<double> & ifAbsent)
{
  const std::vector<double> numbers = tags.GetNumbers(tag);
  if (!numbers.empty() && numbers.size() != ifAbsent.size())
  {
    Fail("the position, orientation or pixel spacing is incomplete; export the series again");
  }
  return numbers.empty() ? ifAbsent : numbers;
}

/** Between rows, and then between columns. */
std::vector<double>
ReadPixelSpacing(const DicomTags & tags)
{
  for (const DicomTag tag : { dicom::PixelSpacing,
                              dicom::ImagerPixelSpacing,
                              dicom::ImagePlanePixelSpacing,
                              dicom::NominalScannedPixelSpacing })
  {
    if (tags.Has(tag))
    {
      return GetExactly(tags, tag, { 1, 1 });
    }
  }
  const std::vector<double> ratio = GetExactly(tags, dicom::PixelAspectRatio, { 1, 1 });
  return { ratio[0] > 0 && ratio[1] > 0 ? ratio[0] / ratio[1] : 1, 1 };
}

Grid
ReadPlane(const DicomTags & tags, const DicomPixels & pixels)
{
  constexpr double          mostSkew = 0.01;
  const std::vector<double> spacing = ReadPixelSpacing(tags);
  const std::vector<double> origin = GetExactly(tags, dicom::ImagePositionPatient, { 0, 0, 0 });
  const std::vector<double> cosines = GetExactly(tags, dicom::ImageOrientationPatient, { 1, 0, 0, 0, 1, 0 });
  Direction                 along(cosines.data());
  Direction                 down(&cosines[3]);
  if (spacing[0] <= 0 || spacing[1] <= 0 || !std::isnormal(along.Normalize()) || !std::isnormal(down.Normalize()) ||
      std::abs(along * down) > mostSkew)
  {
    Fail("the pixel spacing is not positive, or rows and columns are not at right angles; export the series again");
  }
  // The axes are at right angles by definition, so any skew is rounding.
  Direction normal = CrossHelper<Direction>()(along, down);
  normal.Normalize();
  down = CrossHelper<Direction>()(normal, along);

  Grid plane{ 3, { pixels.columns, pixels.rows, 1 }, { spacing[1], spacing[0], 1 } };
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    plane.origin[axis] = origin[axis];
    plane.direction[axis] = { along[axis], down[axis], normal[axis] };
  }
  CheckGrid(plane);
  return plane;
}

/** Whether the frames of a file that gives them no positions are of one place. */
bool
IsPlanar(const DicomTags & file)
{
  const std::vector<double> halves = file.GetNumbers(dicom::FrameIncrementPointer);
  for (std::size_t index = 1; index < halves.size(); index += 2)
  {
    const double tag = std::ldexp(halves[index - 1], 16) + halves[index];
    // A volume that is stored as a secondary capture often points to a time, but still gives its slices' spacing.
    if ((tag == dicom::FrameTime || tag == dicom::FrameTimeVector) && !file.Has(dicom::SpacingBetweenSlices))
    {
      return true;
    }
  }
  return !file.Has(dicom::SliceVector) && !file.Lists(dicom::ImageType, "RECON TOMO") &&
         (file.Has(dicom::EnergyWindowVector) || file.Has(dicom::TimeSliceVector) || file.Has(dicom::TimeSlotVector));
}

/** Nuclear medicine gives it a sign, which is negative for slices that run against the normal. */
double
ReadSliceStep(const DicomTags & tags)
{
  const double between = tags.GetNumber(dicom::SpacingBetweenSlices).value_or(0);
  const double step = between != 0 ? between : std::abs(tags.GetNumber(dicom::SliceThickness).value_or(0));
  if (step == 0 && tags.Has(dicom::PixelSpacing))
  {
    Fail("the frames have neither positions nor a distance between them; export the series again");
  }
  return step != 0 ? step : 1;
}

/** How far along the normal each frame lies from the position that the file gives. */
std::vector<double>
ReadOffsets(const DicomFrameTags & tags)
{
  std::vector<double> offsets(tags.groups.size());
  if (offsets.size() == 1 || tags.groups[0].Has(dicom::ImagePositionPatient))
  {
    return offsets;
  }
  for (const DicomTag tag : { dicom::GridFrameOffsetVector, dicom::SliceLocationVector })
  {
    const std::vector<double> places = GetFrameVector(tags, tag);
    if (!places.empty())
    {
      std::ranges::transform(places, offsets.begin(), [&](double place) { return place - places[0]; });
      return offsets;
    }
  }
  if (IsPlanar(tags.file))
  {
    return offsets;
  }
  std::vector<double> numbers = GetFrameVector(tags, dicom::SliceVector);
  if (numbers.empty())
  {
    numbers.resize(offsets.size());
    std::ranges::iota(numbers, 1);
  }
  const double step = ReadSliceStep(tags.Of(0));
  std::ranges::transform(numbers, offsets.begin(), [&](double number) { return (number - 1) * step; });
  return offsets;
}

/** Nuclear medicine keeps its position and orientation with its detector. */
DicomTags
GetGeometryTags(const DicomFrameTags & tags, std::size_t frame)
{
  return tags.Of(frame).Over(tags.file.GetFirstItem(dicom::DetectorInformationSequence));
}
} // namespace

DicomFrameTags
ListFrameTags(const DicomTags & file, std::size_t frames)
{
  const DicomTags        shared = file.GetFirstItem(dicom::SharedFunctionalGroupsSequence).Unwrap();
  std::vector<DicomTags> groups = file.GetItems(dicom::PerFrameFunctionalGroupsSequence);
  if (!groups.empty() && groups.size() != frames)
  {
    Fail("the file describes ", groups.size(), " frames but holds ", frames, "; export it again");
  }
  groups.resize(frames);
  for (DicomTags & group : groups)
  {
    group = group.Unwrap().Over(shared);
  }
  return { file, std::move(groups) };
}

std::vector<double>
GetFrameVector(const DicomFrameTags & tags, DicomTag tag)
{
  std::vector<double> numbers = tags.file.GetNumbers(tag);
  if (!numbers.empty() && numbers.size() != tags.groups.size())
  {
    Fail("the file lists ", numbers.size(), " frames but holds ", tags.groups.size(), "; export it again");
  }
  return numbers;
}

std::vector<Grid>
PlaceFrames(const DicomFrameTags & tags, const DicomPixels & pixels)
{
  if (tags.file.Lists(dicom::ImageType, "MOSAIC"))
  {
    Fail("this is a mosaic, with its slices side by side in one picture; convert it to NIfTI with dcm2niix");
  }
  if (tags.file.Has(dicom::AngularViewVector) || tags.file.Lists(dicom::SeriesType, "REPROJECTION"))
  {
    Fail("these are projections from several angles rather than slices; choose the reconstructed series");
  }
  const std::vector<double> offsets = ReadOffsets(tags);
  std::vector<Grid>         planes;
  for (std::size_t frame = 0; frame < pixels.frames; ++frame)
  {
    if (tags.groups[frame].Has(dicom::ImagePositionPatient) != tags.groups[0].Has(dicom::ImagePositionPatient))
    {
      Fail("only some of the frames have a position; export the series again");
    }
    Grid & plane = planes.emplace_back(ReadPlane(GetGeometryTags(tags, frame), pixels));
    plane.origin = IndexToWorld(plane)({ 0, 0, offsets[frame] });
  }
  return planes;
}

bool
HasGeometry(const DicomFrameTags & tags)
{
  const DicomTags first = GetGeometryTags(tags, 0);
  return first.Has(dicom::ImagePositionPatient) && first.Has(dicom::ImageOrientationPatient) &&
         first.Has(dicom::PixelSpacing);
}
} // namespace itk::lot
