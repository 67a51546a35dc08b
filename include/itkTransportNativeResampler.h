#ifndef itkTransportNativeResampler_h
#define itkTransportNativeResampler_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/LabelImage.h"
#include "itkTransportAnalysis.h"
#include "itkTransportMFAModel.h"

namespace itk
{
/** \class TransportNativeResampler
 * \brief Takes an image of the common space, such as a z-map, an atlas or a mask, onto one scan's own grid.
 *
 * The way back is a transform that TransportCohortWriter wrote, or is found by a model as it prepares the scan. Values
 * are interpolated linearly, and are NaN where the image does not reach.
 *
 * \ingroup LinearOptimalTransport
 */
class LinearOptimalTransport_EXPORT TransportNativeResampler : public TransportAnalysis
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportNativeResampler);

  using Self = TransportNativeResampler;
  using Superclass = TransportAnalysis;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportNativeResampler, TransportAnalysis);

  /** The image of the common space is an itk::Image of any scalar type, or else a file. Labels of 2^24 or more need a
   * file or an image of doubles. */
  itkSetInputMacro(Image, DataObject);
  itkGetInputMacro(Image, DataObject);
  itkSetStringMacro(ImageFileName);
  itkGetStringMacro(ImageFileName);

  /** The scan is an itk::Image, or a TransportCohort of one row. */
  itkSetInputMacro(Scan, DataObject);
  itkGetInputMacro(Scan, DataObject);

  /** Give a model or a transform's file, but not both. */
  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);
  itkSetStringMacro(TransformFileName);
  itkGetStringMacro(TransformFileName);

  /** If this is on, each voxel takes the nearest label, and zero where the image does not reach. It is off by default.
   */
  itkSetMacro(MoveLabels, bool);
  itkGetConstMacro(MoveLabels, bool);
  itkBooleanMacro(MoveLabels);

  /** Returns 2 or 3, which says which getter has the result. */
  unsigned int
  GetImageDimension() const;

  /** The result holds doubles, which keep any labels apart. */
  Image<double, 2>::Pointer
  GetResult2D() const;
  Image<double, 3>::Pointer
  GetResult3D() const;

  void
  Write(const std::string & path) const;

  /** Returns reasons not to trust the result, such as a failed registration. */
  std::vector<std::string>
  GetNotes() const
  {
    return m_Notes;
  }

protected:
  TransportNativeResampler();
  ~TransportNativeResampler() override = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  lot::LabelImage
  LoadInputImage() const;
  const lot::LabelImage &
  GetLastResult() const;

  std::string              m_ImageFileName;
  std::string              m_TransformFileName;
  bool                     m_MoveLabels{};
  lot::LabelImage          m_Result;
  std::vector<std::string> m_Notes;
};
} // namespace itk

#endif
