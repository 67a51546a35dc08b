#ifndef itkTransportFieldFile_h
#define itkTransportFieldFile_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/Bridge.h"

#include <filesystem>

namespace itk
{
namespace lot
{
/** Returns the field that moves mass as this one does, given the entries that ITK's NRRD reader left with it: the mark
 * of a field that resamples, and a measurement frame. */
LinearOptimalTransport_EXPORT Raster
InterpretField(Raster field, const MetaDataDictionary & entries);

LinearOptimalTransport_EXPORT Raster
ReadField(const std::filesystem::path & path);

/** Writes a field, which in NRRD is marked as one that pushes forward. */
LinearOptimalTransport_EXPORT void
WriteField(const Raster & field, const std::filesystem::path & path);
} // namespace lot

/** Writes a transport map so that ITK reads it as it is and, if the name ends in .nrrd, 3D Slicer moves things the
 * way that the mass went. The file appears whole or not at all. */
template <typename TField>
void
WriteTransportField(const TField * field, const std::string & path)
{
  lot::WriteField(lot::InterpretField(lot::ToRaster(*field), field->GetMetaDataDictionary()), path);
}

/** Reads a field. Unlike ITK's reader, it turns vectors that are in RAS, in another unit or in a measurement frame into
 * LPS millimetres, and inverts a field that is marked as resampling. */
template <typename TField>
typename TField::Pointer
ReadTransportField(const std::string & path)
{
  return lot::ToItkImage<TField>(lot::ReadField(path));
}
} // namespace itk

#endif
