#ifndef itkPushforwardImageFilter_hxx
#define itkPushforwardImageFilter_hxx

#include "itkPushforwardImageFilter.h"

namespace itk
{
namespace lot
{
LinearOptimalTransport_EXPORT Raster
RunPushforward(ProcessObject & filter, Raster image, const MapImages & map, double time, const Grid & destination);
LinearOptimalTransport_EXPORT LabelImage
RunPushforward(ProcessObject &    filter,
               const LabelImage & labels,
               const MapImages &  map,
               double             time,
               const Grid &       destination);
} // namespace lot

template <typename TImage, typename TField, typename TOutputImage>
PushforwardImageFilter<TImage, TField, TOutputImage>::PushforwardImageFilter()
{
  this->AddRequiredInputName("DisplacementField", 1);
  this->AddOptionalInputName("ReferenceImage", 2);
  this->AddOptionalInputName("GrowthImage", 3);
  this->AddOptionalInputName("NewMassImage", 4);
}

template <typename TImage, typename TField, typename TOutputImage>
void
PushforwardImageFilter<TImage, TField, TOutputImage>::GenerateOutputInformation()
{
  const ReferenceImageType * like = this->GetReferenceImage();
  this->GetOutput()->CopyInformation(like != nullptr ? like : this->GetInput());
}

template <typename TImage, typename TField, typename TOutputImage>
void
PushforwardImageFilter<TImage, TField, TOutputImage>::GenerateData()
{
  TOutputImage & output = *this->GetOutput();
  const TImage & input = *this->GetInput();
  const TField & vectors = *this->GetDisplacementField();
  const auto     toRaster = [](const ScalarImageType * image) {
    return image != nullptr ? lot::ToRaster(*image) : lot::Raster();
  };
  const lot::MapImages map{ lot::InterpretField(lot::ToRaster(vectors), vectors.GetMetaDataDictionary()),
                            toRaster(this->GetGrowthImage()),
                            toRaster(this->GetNewMassImage()) };
  const lot::Grid      grid = lot::ToGrid(output);
  if (m_MoveLabels)
  {
    lot::FillWithLabels(output, lot::RunPushforward(*this, lot::ToLabelImage(input), map, m_Time, grid).values);
  }
  else
  {
    lot::Fill(output, lot::RunPushforward(*this, lot::ToRaster(input), map, m_Time, grid).values);
  }
}

template <typename TImage, typename TField, typename TOutputImage>
void
PushforwardImageFilter<TImage, TField, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Time: " << m_Time << '\n';
  os << indent << "MoveLabels: " << m_MoveLabels << '\n';
}
} // namespace itk

#endif
