#include "itkTransportMFAModelWriter.h"

#include "io/ModelFile.h"

namespace itk
{
TransportMFAModelWriter::TransportMFAModelWriter()
{
  this->AddRequiredInputName("Model", 0);
}

void
TransportMFAModelWriter::Update()
{
  this->VerifyPreconditions();
  lot::CheckOutputFile(m_FileName);
  this->GetPrimaryInput()->Update();
  this->InvokeEvent(StartEvent());
  this->GenerateData();
  this->InvokeEvent(EndEvent());
}

void
TransportMFAModelWriter::GenerateData()
{
  lot::WriteModel(*this->GetModel()->GetState(), m_FileName);
}

void
TransportMFAModelWriter::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << m_FileName << '\n';
}
} // namespace itk
