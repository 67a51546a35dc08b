#include "itkTransportBayesianClassifier.h"

#include "ImageInMemory.h"
#include "io/CsvWriter.h"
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
TransportBayesianClassifier::SetPriors(const std::vector<double> & priors)
{
  if (priors != m_Priors)
  {
    m_Priors = priors;
    this->Modified();
  }
}

void
TransportBayesianClassifier::GenerateData()
{
  m_Results.clear();
  const auto                       cohort = lot::AsCohort(this->GetPrimaryInput());
  const lot::Execution             execution(*this);
  const lot::Classifier            classifier(*this->GetModel()->GetState(), m_Options, m_Priors, execution);
  std::vector<lot::Classification> results(cohort->GetNumberOfRows());
  m_Names.resize(results.size());
  execution.ForEachItem(results.size(), [&](std::size_t row, const lot::Execution & threads) {
    m_Names[row] = cohort->GetScans()[row].name;
    try
    {
      results[row] = classifier.Classify(cohort->GetScans()[row], threads);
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

std::string
TransportBayesianClassifier::GetTable() const
{
  this->GetResult(0);
  const std::vector<std::string> labels = this->GetModel()->GetLabels();
  std::vector<std::string>       headers{ "path", "predicted" };
  std::transform(
    labels.begin(), labels.end(), std::back_inserter(headers), [](const std::string & label) { return "p_" + label; });
  headers.insert(headers.end(), { "typicality", "flag", "calibrated", "error" });
  lot::CsvWriter table(headers);
  for (std::size_t row = 0; row < m_Results.size(); ++row)
  {
    const lot::Classification & result = m_Results[row];
    table.Add(m_Names[row])
      .Add(result.label)
      .Add(result.error.empty() ? result.posteriors : std::vector<double>(labels.size(), NAN));
    table.Add(result.typicality)
      .Add(lot::ListNames(result.flags))
      .Add(this->GetModel()->IsCalibrated() ? "yes" : "no")
      .Add(result.error)
      .EndRow();
  }
  return table.GetText();
}

const lot::Classification &
TransportBayesianClassifier::GetResult(unsigned int row) const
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
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "KeepGoing: " << m_KeepGoing << '\n';
  os << indent << "NumberOfResults: " << m_Results.size() << '\n';
}
} // namespace itk
