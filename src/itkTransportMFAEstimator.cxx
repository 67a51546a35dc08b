#include "itkTransportMFAEstimator.h"

#include "model/Model.h"

namespace itk
{
TransportMFAEstimator::TransportMFAEstimator()
{
  this->AddRequiredInputName("Cohort", 0);
}

void
TransportMFAEstimator::GenerateData()
{
  const lot::Execution execution(*this);
  m_Notes = this->GetCohort()->GetNotes();
  auto model = std::make_shared<lot::Model>(lot::FitModel(this->GetCohort()->GetScans(),
                                                          m_Options,
                                                          TransportScanPreparation::GetSetup(this->GetPreparation()),
                                                          m_Notes,
                                                          execution));
  execution.Report(1);
  this->GetOutput()->SetState(std::move(model));
}

void
TransportMFAEstimator::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
}
} // namespace itk
