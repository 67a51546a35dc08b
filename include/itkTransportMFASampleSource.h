#ifndef itkTransportMFASampleSource_h
#define itkTransportMFASampleSource_h

#include "itkImageSource.h"
#include "itkTransportMFAModel.h"

#include <optional>

namespace itk
{
/** \class TransportMFASampleSource
 * \brief Synthesizes an image from a model.
 *
 * It draws a plane by its prior and standard normal coordinates in it, and pushes the plane's template along the map
 * that they give. By default the map is unfolded, and the image gets the noise term and the cohort's values and grain.
 * The options "draw" and "given" are those of `itk-lot sample`. The image is in the training images' units. A seed and
 * a sample number fix it.
 *
 * \ingroup LinearOptimalTransport
 */
template <typename TImage>
class ITK_TEMPLATE_EXPORT TransportMFASampleSource : public ImageSource<TImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportMFASampleSource);

  using Self = TransportMFASampleSource;
  using Superclass = ImageSource<TImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using ScalarImageType = Image<float, TImage::ImageDimension>;
  using FieldType = lot::FieldImage<TImage::ImageDimension>;

  itkNewMacro(Self);
  itkTypeMacro(TransportMFASampleSource, ImageSource);

  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  itkTransportOptionsMacro(lot::SampleOptions);
  itkTransportNumberMacro(Seed, unsigned int, seed);

  /** The spread is a factor on the standard deviations: 0 gives the mean of a plane, and the default is 1. */
  itkTransportNumberMacro(Spread, double, spread);

  /** The number says which of the seed's samples to give. The default is 0. */
  itkSetMacro(SampleNumber, SizeValueType);
  itkGetConstMacro(SampleNumber, SizeValueType);

  /** The label names the class to draw from. An empty one, the default, draws from all. */
  itkSetStringMacro(Label);
  itkGetStringMacro(Label);

  /** Sets a code to decode instead of drawing one. See lot::Code. */
  void
  SetCode(unsigned int plane, const std::vector<double> & coordinates, double total = 0)
  {
    m_Code = { plane, coordinates, total };
    this->Modified();
  }

  /** Returns the label that was drawn. */
  std::string
  GetSampleLabel() const
  {
    return m_Sample.label;
  }

  unsigned int
  GetSamplePlane() const
  {
    return m_Sample.code.plane;
  }

  std::vector<double>
  GetSampleCoordinates() const
  {
    return m_Sample.code.coordinates;
  }

  /** Returns the value, given or drawn, of each column that the model's GetConditionColumns names. */
  std::vector<std::string>
  GetSampleCells() const
  {
    return m_Sample.code.cells;
  }

  /** Returns the map from the plane's template. Push a segmentation of the template along it to get the sample's. */
  typename FieldType::Pointer
  GetSampleField() const
  {
    return lot::ToItkImage<FieldType>(this->GetMappedSample().field);
  }

  /** Returns the factor on each voxel of the template before it moves. It throws for a balanced model. */
  typename ScalarImageType::Pointer
  GetSampleGrowth() const
  {
    return lot::ToItkImage<ScalarImageType>(lot::RequireGrowth(this->GetMappedSample().growth));
  }

  /** Returns the mass that is added after the template has moved. It throws for a balanced model. */
  typename ScalarImageType::Pointer
  GetSampleNewMass() const
  {
    return lot::ToItkImage<ScalarImageType>(lot::RequireGrowth(this->GetMappedSample().newMass));
  }

protected:
  TransportMFASampleSource();
  ~TransportMFASampleSource() override = default;

  void
  GenerateOutputInformation() override;

  void
  EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  /** The map takes longer than the image, so it is made only when it is asked for. */
  const lot::Sample &
  GetMappedSample() const;

  lot::SampleOptions       m_Options;
  SizeValueType            m_SampleNumber{};
  std::string              m_Label;
  std::optional<lot::Code> m_Code;
  lot::Code                m_Decoded;
  mutable lot::Sample      m_Sample;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkTransportMFASampleSource.hxx"
#endif

#endif
