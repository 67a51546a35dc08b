#include "itkTransportInference.h"

#include "base/Error.h"
#include "itk/ImageInMemory.h"
#include "predict/Classifier.h"

namespace itk
{
TransportInference::TransportInference()
{
  this->SetNumberOfRequiredInputs(1);
  this->AddRequiredInputName("Model", 1);
}

void
TransportInference::Infer(const std::vector<double> & priors)
{
  m_Results.clear();
  m_Cohort = lot::AsCohort(this->GetPrimaryInput());
  m_Model = this->GetModel()->GetState();
  const lot::Execution             execution(*this);
  const lot::Classifier            classifier(*m_Model, m_Options, priors, execution);
  std::vector<lot::Classification> results(m_Cohort->GetNumberOfRows());

  execution.Within(1e9 * m_Options.memory, lot::CountVoxels(m_Model->preparation.grid.size))
    .ForEachItem(results.size(), [&](std::size_t row, const lot::Execution & threads) {
      try
      {
        results[row] = classifier.Classify(m_Cohort->GetScans()[row], threads);
      }
      catch (const ExceptionObject & error)
      {
        if (!m_KeepGoing || dynamic_cast<const ProcessAborted *>(&error) != nullptr)
        {
          throw;
        }
        results[row].error = lot::Explain(error);
      }
    });
  m_Results = std::move(results);
}

std::vector<std::string>
TransportInference::GetNotes() const
{
  const TransportCohort & cohort = this->GetLastCohort();
  // The input may have released its data.
  const auto model = TransportMFAModel::New();
  model->SetState(m_Model);
  return model->ReviewCohort(&cohort);
}

const TransportCohort &
TransportInference::GetLastCohort() const
{
  this->GetResult(0);
  return *m_Cohort;
}

const lot::Model &
TransportInference::GetLastModel() const
{
  this->GetResult(0);
  return *m_Model;
}

const lot::Classification &
TransportInference::GetResult(unsigned int row) const
{
  if (row >= m_Results.size())
  {
    lot::Fail("there is no result ", row, " among ", m_Results.size(), "; has Update() been called?");
  }
  return m_Results[row];
}

void
TransportInference::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "KeepGoing: " << m_KeepGoing << '\n';
  os << indent << "NumberOfResults: " << m_Results.size() << '\n';
}
} // namespace itk
