#include "itkTransportBayesianClassifier.h"

#include "model/Classifier.h"
#include "transport/Error.h"

namespace itk
{
TransportBayesianClassifier::TransportBayesianClassifier()
{
  this->SetNumberOfRequiredInputs(1);
  this->AddRequiredInputName("Model", 1);
}

void
TransportBayesianClassifier::GenerateData()
{
  m_Results.clear();
  TransportCohort::ConstPointer cohort = dynamic_cast<const TransportCohort *>(this->GetPrimaryInput());
  if (!cohort)
  {
    const auto single = TransportCohort::New();
    single->AddImage(this->GetPrimaryInput());
    cohort = single;
  }
  const lot::Execution  execution(*this);
  const lot::Model &    model = *this->GetModel()->GetState();
  const lot::Classifier classifier(model, execution);
  std::vector<Result>   results(cohort->GetNumberOfRows());
  execution.ForEachItem(results.size(), [&](std::size_t row, const lot::Execution & threads) {
    const lot::Vector posteriors =
      classifier.Classify(lot::Prepare(model.preparation, cohort->GetScans()[row], threads), threads);
    std::size_t best = 0;
    posteriors.maxCoeff(&best);
    results[row] = { model.labels[best], lot::ToStd(posteriors) };
  });
  execution.Report(1);
  m_Results = std::move(results);
}

auto
TransportBayesianClassifier::GetResult(unsigned int row) const -> const Result &
{
  if (row >= m_Results.size())
  {
    lot::Fail("there is no result ", row, " among ", m_Results.size(), "; has the classifier been updated?");
  }
  return m_Results[row];
}

void
TransportBayesianClassifier::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "NumberOfResults: " << m_Results.size() << '\n';
}
} // namespace itk
