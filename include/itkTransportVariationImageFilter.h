#ifndef itkTransportVariationImageFilter_h
#define itkTransportVariationImageFilter_h

#include "LinearOptimalTransportExport.h"
#include "itkTransport/LabelImage.h"
#include "itkTransportMFAModel.h"

#include "itkImageToImageFilter.h"

namespace itk
{
namespace lot
{
struct KeptVariation;

/** The compiled part of TransportVariationImageFilter. It keeps its last draw, which further images often share. */
class LinearOptimalTransport_EXPORT Varier
{
public:
  void
  Draw(ProcessObject &           filter,
       const TransportMFAModel & model,
       const VariationOptions &  options,
       std::uint64_t             number,
       const Grid &              grid);

  std::vector<float>
  Vary(ProcessObject & filter, const std::vector<float> & values) const;

  std::vector<double>
  Vary(ProcessObject & filter, const std::vector<double> & labels) const;

private:
  std::shared_ptr<const KeptVariation> m_Kept;
};
} // namespace lot

/** \class TransportVariationImageFilter
 * \brief Gives a real scan a random draw of a model's noise term: a smooth deformation and a smooth growth.
 *
 * The scan stays on its own grid and in its own unit. A seed, a number and a grid fix the draw, so a scan's
 * segmentation or other channels follow it when they pass through with the same three.
 *
 * \ingroup LinearOptimalTransport
 */
template <typename TImage>
class ITK_TEMPLATE_EXPORT TransportVariationImageFilter : public ImageToImageFilter<TImage, TImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(TransportVariationImageFilter);

  using Self = TransportVariationImageFilter;
  using Superclass = ImageToImageFilter<TImage, TImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(TransportVariationImageFilter, ImageToImageFilter);

  itkSetInputMacro(Model, TransportMFAModel);
  itkGetInputMacro(Model, TransportMFAModel);

  itkTransportOptionsMacro(lot::VariationOptions);
  itkTransportNumberMacro(Seed, unsigned int, seed);
  /** The spread is a factor on the standard deviations: 0 changes nothing, and the default is 1. */
  itkTransportNumberMacro(Spread, double, spread);

  /** The number says which of the seed's variations to give. The default is 0. */
  itkSetMacro(VariationNumber, SizeValueType);
  itkGetConstMacro(VariationNumber, SizeValueType);

  /** Takes the image for a segmentation, whose labels are deformed but never blended or grown. */
  itkSetMacro(MoveLabels, bool);
  itkGetConstMacro(MoveLabels, bool);
  itkBooleanMacro(MoveLabels);

protected:
  TransportVariationImageFilter()
  {
    this->AddRequiredInputName("Model", 1);
  }
  ~TransportVariationImageFilter() override = default;

  void
  EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void
  GenerateData() override
  {
    const TImage & input = *this->GetInput();
    m_Varier.Draw(*this, *this->GetModel(), m_Options, m_VariationNumber, lot::ToGrid(input));
    if (m_MoveLabels)
    {
      lot::FillWithLabels(*this->GetOutput(), m_Varier.Vary(*this, lot::ToLabelImage(input).values));
    }
    else
    {
      lot::Fill(*this->GetOutput(), m_Varier.Vary(*this, lot::ToRaster(input).values));
    }
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << lot::ToText(m_Options, lot::ToSpaces(indent));
    os << indent << "VariationNumber: " << m_VariationNumber << '\n';
    os << indent << "MoveLabels: " << m_MoveLabels << '\n';
  }

private:
  lot::VariationOptions m_Options;
  SizeValueType         m_VariationNumber{};
  bool                  m_MoveLabels{};
  lot::Varier           m_Varier;
};
} // namespace itk

#endif
