#ifndef itkPushforwardImageFilter_hxx
#define itkPushforwardImageFilter_hxx

#include "itkPushforwardImageFilter.h"

namespace itk
{
namespace lot
{
Raster
RunPushforward(ProcessObject & filter,
               Raster          image,
               const Raster &  field,
               double          time,
               bool            movesLabels,
               const Grid &    destination);
} // namespace lot

template <typename TImage, typename TField, typename TOutputImage>
PushforwardImageFilter<TImage, TField, TOutputImage>::PushforwardImageFilter()
{
  this->AddRequiredInputName("DisplacementField", 1);
  this->AddOptionalInputName("ReferenceImage", 2);
}

template <typename TImage, typename TField, typename TOutputImage>
void
PushforwardImageFilter<TImage, TField, TOutputImage>::GenerateOutputInformation()
{
  const ReferenceImageType * reference = this->GetReferenceImage();
  this->GetOutput()->CopyInformation(reference != nullptr ? reference : this->GetInput());
}

template <typename TImage, typename TField, typename TOutputImage>
void
PushforwardImageFilter<TImage, TField, TOutputImage>::GenerateData()
{
  TOutputImage & output = *this->GetOutput();
  lot::Fill(output,
            lot::RunPushforward(*this,
                                lot::ToRaster(*this->GetInput()),
                                lot::ToRaster(*this->GetDisplacementField()),
                                m_Time,
                                m_MoveLabels,
                                lot::ToGrid(output))
              .values);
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
