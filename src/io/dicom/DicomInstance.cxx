#include "io/dicom/DicomInstance.h"

#include "base/Error.h"
#include "io/dicom/DicomDictionary.h"

#include <algorithm>

namespace itk::lot
{
namespace
{
DicomDeclaration
ReadDeclaration(const DicomTags & tags)
{
  DicomDeclaration declared{ tags.GetCount(dicom::NumberOfSlices),
                             0,
                             tags.GetCount(dicom::InConcatenationTotalNumber) };
  // An image that was summed over time often keeps the counts of its source, so only its type says that they hold.
  if (tags.Lists(dicom::SeriesType, "GATED"))
  {
    declared.frames =
      std::max<std::size_t>(tags.GetCount(dicom::NumberOfRRIntervals), 1) * tags.GetCount(dicom::NumberOfTimeSlots);
  }
  else if (tags.Lists(dicom::SeriesType, "DYNAMIC") || !tags.Has(dicom::SeriesType))
  {
    declared.frames = tags.GetCount(dicom::NumberOfTimeSlices);
  }
  return declared;
}

void
AddSlices(const DicomFile & file, DicomInstance & instance)
{
  instance.pixels = DescribePixels(file);
  const DicomFrameTags      tags = ListFrameTags(DicomTags(file.elements), instance.pixels.frames);
  const std::vector<Grid>   planes = PlaceFrames(tags, instance.pixels);
  std::vector<DicomMoment>  moments = ReadMoments(tags);
  std::vector<DicomPetTags> pet = KeepPetTags(tags);
  instance.declared = ReadDeclaration(tags.Of(0));
  instance.hasGeometry = HasGeometry(tags);
  for (std::size_t frame = 0; frame < planes.size(); ++frame)
  {
    instance.slices.push_back(
      { planes[frame], std::move(moments[frame]), ReadScale(tags.Of(frame), instance.pixels), std::move(pet[frame]) });
  }
}
} // namespace

DicomInstance
ReadInstance(const Path & path)
{
  DicomInstance   instance;
  DicomFile       file;
  const DicomTags tags(file.elements);
  try
  {
    ParseDicom(path, file);
    if (file.pixels.tag != 0)
    {
      AddSlices(file, instance);
    }
    else if (tags.Has(dicom::PhotometricInterpretation))
    {
      RefuseCutShort();
    }
  }
  catch (const std::exception & error)
  {
    instance.fault = Explain(error);
  }
  instance.path = path;
  instance.uid = tags.GetText(dicom::SOPInstanceUID);
  instance.sopClass = tags.GetText(tags.Has(dicom::SOPClassUID) ? dicom::SOPClassUID : dicom::MediaStorageSOPClassUID);
  instance.seriesUid = tags.GetText(dicom::SeriesInstanceUID);
  instance.seriesNumber = tags.GetText(dicom::SeriesNumber);
  instance.modality = tags.GetText(dicom::Modality);
  instance.description = tags.GetText(dicom::SeriesDescription);
  return instance;
}
} // namespace itk::lot
