#ifndef itkTransportMFASampleSource_hxx
#define itkTransportMFASampleSource_hxx

#include "itkTransportMFASampleSource.h"

namespace itk
{
namespace lot
{
LinearOptimalTransport_EXPORT Sample
RunDecode(ProcessObject & filter, const TransportMFAModel & model, const Code & code);
} // namespace lot

template <typename TImage>
TransportMFASampleSource<TImage>::TransportMFASampleSource()
{
  this->AddRequiredInputName("Model", 0);
}

template <typename TImage>
void
TransportMFASampleSource<TImage>::GenerateOutputInformation()
{
  // A model has no grid until it has been fitted or read.
  this->ProcessObject::GetInput("Model")->Update();
  lot::SetGrid(*this->GetOutput(), this->GetModel()->GetGrid());
}

template <typename TImage>
void
TransportMFASampleSource<TImage>::GenerateData()
{
  m_Decoded = m_Code ? *m_Code : this->GetModel()->Draw(m_SampleNumber, m_Label, m_Options);
  m_Sample = lot::RunDecode(*this, *this->GetModel(), m_Decoded);
  lot::Fill(*this->GetOutput(), m_Sample.image.values);
  m_Sample.image = {};
}

template <typename TImage>
const lot::Sample &
TransportMFASampleSource<TImage>::GetMappedSample() const
{
  if (m_Sample.field.values.empty() && m_Sample.code.total > 0)
  {
    m_Sample = this->GetModel()->Decode(
      m_Decoded, std::min(this->GetNumberOfWorkUnits(), this->GetMultiThreader()->GetMaximumNumberOfThreads()));
  }
  return m_Sample;
}

template <typename TImage>
void
TransportMFASampleSource<TImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "SampleNumber: " << m_SampleNumber << '\n';
  os << indent << "Label: " << m_Label << '\n';
}
} // namespace itk

#endif
