#ifndef itkTransportCohort_h
#define itkTransportCohort_h

#include "itkTransportBridge.h"

#include <memory>

// A cohort reads files, so it registers the image formats as ITK's own reader does.
#if defined(ITK_IO_FACTORY_REGISTER_MANAGER) || defined(ITK_IMAGEIO_FACTORY_REGISTER_MANAGER)
#  include "itkImageIOFactoryRegisterManager.h"
#endif

namespace itk
{
namespace lot
{
struct Scan;
} // namespace lot

/** \class TransportCohort
 * \brief Rows of scans with their labels. A row's image is loaded only when it is needed.
 *
 * ITK updates all of a filter's inputs before it runs, so a large cohort has to be a single data object.
 *
 * \ingroup LinearOptimalTransport
 */
class TransportCohort : public DataObject
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportCohort);

  using Self = TransportCohort;
  using Superclass = DataObject;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportCohort, DataObject);

  /** Adds the rows of a table, of a folder of images, or of a folder with a subfolder for each class. */
  void
  Read(const std::string & path);

  void
  AddFile(const std::string & path, const std::string & label = "", const std::string & subject = "");

  /** A 2D or 3D itk::Image of any scalar type. It is brought up to date, and kept rather than copied. */
  void
  AddImage(const DataObject * image, const std::string & label = "", const std::string & subject = "");

  unsigned int
  GetNumberOfRows() const;

  /** The path as it was written, or "image N". */
  std::string
  GetName(unsigned int row) const;
  std::string
  GetLabel(unsigned int row) const;
  std::string
  GetSubject(unsigned int row) const;

  /** 2 or 3, going by the first row. */
  unsigned int
  GetImageDimension() const;

  template <typename TImage>
  typename TImage::Pointer
  LoadImage(unsigned int row) const
  {
    return lot::ToItkImage<TImage>(this->LoadRaster(row));
  }

  lot::Raster
  LoadRaster(unsigned int row) const;

  Pointer
  GetSubset(const std::vector<unsigned int> & rows) const;

  /** Also counts changes to the images in memory. */
  ModifiedTimeType
  GetMTime() const override;

  /** For the module's own filters. */
  const std::vector<lot::Scan> &
  GetScans() const;

protected:
  TransportCohort();
  ~TransportCohort() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  const lot::Scan &
  GetScan(unsigned int row) const;

  struct State;
  std::unique_ptr<State> m_State;
};
} // namespace itk

#endif
