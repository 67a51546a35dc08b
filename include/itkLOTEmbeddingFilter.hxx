#ifndef itkLOTEmbeddingFilter_hxx
#define itkLOTEmbeddingFilter_hxx

#include "itkLOTEmbeddingFilter.h"

namespace itk
{
template <typename TImage, typename TOutputImage>
void
LOTEmbeddingFilter<TImage, TOutputImage>::GenerateOutputInformation()
{
  // The common grid can depend on the voxels, so the images are brought up to date already.
  const auto rows = TransportCohort::New();
  if (const TransportCohort * cohort = this->GetCohort())
  {
    rows->AddScans(cohort->GetScans(), cohort->GetNotes());
  }
  for (const auto & image : this->GetIndexedInputs())
  {
    if (image)
    {
      rows->AddImage(image);
    }
  }
  lot::SetGrid(*this->GetOutput(), m_Run.Plan(*this, *rows, this->GetPreparation(), this->GetTemplateImage()));
}

template <typename TImage, typename TOutputImage>
auto
LOTEmbeddingFilter<TImage, TOutputImage>::GetEmbedding(unsigned int row) const -> typename FieldType::Pointer
{
  return lot::ToItkImage<FieldType>(m_Run.GetMap(row).field);
}

template <typename TImage, typename TOutputImage>
void
LOTEmbeddingFilter<TImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "NumberOfEmbeddings: " << this->GetNumberOfEmbeddings() << '\n';
}
} // namespace itk

#endif
