#include "itkTransportMFAModelReader.h"

#include "io/ModelFile.h"

namespace itk
{
void
TransportMFAModelReader::GenerateData()
{
  this->GetOutput()->SetState(lot::ReadModel(m_FileName));
}

void
TransportMFAModelReader::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << m_FileName << '\n';
}
} // namespace itk
