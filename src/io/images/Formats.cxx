#include "io/images/Formats.h"

#include "itkBMPImageIO.h"
#include "itkGDCMImageIO.h"
#include "itkJPEGImageIO.h"
#include "itkMINCImageIO.h"
#include "itkMetaImageIO.h"
#include "itkNiftiImageIO.h"
#include "itkNrrdImageIO.h"
#include "itkPNGImageIO.h"
#include "itkTIFFImageIO.h"

namespace itk::lot
{
const std::vector<ImageIOBase::Pointer> &
ListFormats()
{
  static const std::vector<ImageIOBase::Pointer> formats = [] {
    std::vector<ImageIOBase::Pointer> all{ NiftiImageIO::New(), NrrdImageIO::New(), MetaImageIO::New(),
                                           PNGImageIO::New(),   TIFFImageIO::New(), JPEGImageIO::New(),
                                           BMPImageIO::New(),   MINCImageIO::New(), GDCMImageIO::New() };
    for (const auto & object : ObjectFactoryBase::CreateAllInstance("itkImageIOBase"))
    {
      all.emplace_back(dynamic_cast<ImageIOBase *>(object.GetPointer()));
    }
    return all;
  }();
  return formats;
}

ImageIOBase::Pointer
FindFormat(const Path & path, bool isForWriting)
{
  for (const ImageIOBase::Pointer & format : ListFormats())
  {
    // DICOM has a reader of its own, and GDCM may abort even when it is only asked about a damaged file.
    if (!isForWriting && std::string(format->GetNameOfClass()) == "GDCMImageIO")
    {
      continue;
    }
    if (isForWriting ? format->CanWriteFile(path.string().c_str()) : format->CanReadFile(path.string().c_str()))
    {
      return dynamic_cast<ImageIOBase *>(format->CreateAnother().GetPointer());
    }
  }
  return nullptr;
}
} // namespace itk::lot
