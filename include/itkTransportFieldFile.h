#ifndef itkTransportFieldFile_h
#define itkTransportFieldFile_h

#include "itkTransportBridge.h"


#include <filesystem>

namespace itk
{
namespace lot
{
Raster
ReadField(const std::filesystem::path & path);

/** In NRRD, the field is marked as one that pushes forward. */
void
WriteField(const Raster & field, const std::filesystem::path & path);
} // namespace lot

/** Writes a transport map so that ITK reads it as it is and, if the name ends in .nrrd, 3D Slicer moves things the
 * way that the mass went. The file appears whole or not at all. */
template <typename TField>
void
WriteTransportField(const TField * field, const std::string & path)
{
  lot::WriteField(lot::ToRaster(*field), path);
}

/** Also undoes the RAS components of a NIfTI displacement file, which ITK does only from 5.4. */
template <typename TField>
typename TField::Pointer
ReadTransportField(const std::string & path)
{
  return lot::ToItkImage<TField>(lot::ReadField(path));
}
} // namespace itk

#endif
