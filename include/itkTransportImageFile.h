#ifndef itkTransportImageFile_h
#define itkTransportImageFile_h

#include "LinearOptimalTransportExport.h"
#include "itkTransportCohort.h"

namespace itk
{
namespace lot
{
struct Stack;

struct ImageFileOptions
{
  ReadOptions read;
  /** Of these, only the series applies. */
  TableOptions table;
};

LinearOptimalTransport_EXPORT std::vector<Option>
Declare(ImageFileOptions & options);
} // namespace lot

/** \class TransportImageFile
 * \brief All that an image's file holds, read as the command line reads it, and kept in memory.
 *
 * It lets Python take a file for a field or a segmentation, and pass a nibabel image through the same reader.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportImageFile : public Object
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportImageFile);

  using Self = TransportImageFile;
  using Superclass = Object;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportImageFile, Object);

  /** The options choose a DICOM series for Read, and the frames and the channel for the images and the labels. */
  itkTransportOptionsMacro(lot::ImageFileOptions);

  void
  Read(const std::string & path);

  /** Writes an image of scalars as the command line does. Doubles are taken for labels, and kept exact. */
  static void
  Write(const DataObject * image, const std::string & path);

  /** Reads an image whose pixels are the bytes of a .nii file without extensions. The name is for messages. */
  void
  ParseNifti(const Image<unsigned char, 2> * bytes, const std::string & name);

  /** Adds the image as a row, whose frames and channel are chosen later, as for any file. */
  void
  AddTo(TransportCohort * cohort) const;

  /** Returns 2 or 3, which says whether to call the 2D or the 3D getters. */
  unsigned int
  GetImageDimension() const;

  Image<float, 2>::Pointer
  GetImage2D() const;
  Image<float, 3>::Pointer
  GetImage3D() const;

  /** Returns the image as a segmentation, with labels above 2^24 kept apart. */
  Image<double, 2>::Pointer
  GetLabels2D() const;
  Image<double, 3>::Pointer
  GetLabels3D() const;

  /** Returns the image as a field, as ReadTransportField would. */
  Image<Vector<float, 2>, 2>::Pointer
  GetField2D() const;
  Image<Vector<float, 3>, 3>::Pointer
  GetField3D() const;

protected:
  TransportImageFile() = default;
  ~TransportImageFile() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  const lot::Stack &
  GetStack() const;
  void
  Keep(lot::Stack stack, const std::string & name);

  lot::ImageFileOptions             m_Options;
  std::string                       m_Name;
  std::shared_ptr<const lot::Stack> m_Stack;
};
} // namespace itk

#endif
