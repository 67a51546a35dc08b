#include "itkTransportBayesianClassifier.h"

#include "base/Error.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"
#include "itk/ImageInMemory.h"
#include "itk/WritingProgress.h"
#include "model/Explainer.h"
#include "predict/Classifier.h"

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
  m_Explainer.reset();
  m_Cohort = lot::AsCohort(this->GetPrimaryInput());
  m_Model = this->GetModel()->GetState();
  const lot::Execution             execution(*this);
  const lot::Classifier            classifier(*m_Model, m_Options, m_Priors, execution);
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

lot::Explanation
TransportBayesianClassifier::Explain(unsigned int row)
{
  const lot::Classification & result = this->GetResult(row);
  if (!result.error.empty())
  {
    lot::Fail(result.error);
  }
  const auto execution = lot::Execution::WithDefaultThreads();
  m_Explainer = m_Explainer ? m_Explainer : std::make_shared<lot::Explainer>(*m_Model, execution);
  return m_Explainer->Explain(
    lot::Prepare(m_Model->preparation, m_Cohort->GetScans().at(row), execution).density, result.posteriors, execution);
}

TransportCohort::Pointer
TransportBayesianClassifier::GetExplanationImages(unsigned int row)
{
  const lot::Explanation explanation = this->Explain(row);
  auto                   images = TransportCohort::New();
  images->AddScans({ { "scan", lot::HoldImage(explanation.scan), this->GetLabel(row) },
                     { "moved", lot::HoldImage(explanation.moved), explanation.otherLabel },
                     { "difference", lot::HoldImage(explanation.difference) } });
  return images;
}

void
TransportBayesianClassifier::WriteExplanations(const std::string & folder)
{
  this->GetResult(0);
  const lot::Execution execution = lot::RestartProgress(*this);
  const unsigned int   rows = this->GetNumberOfResults();
  lot::WriteFolderWhole(folder, [&](const lot::Path & staged) {
    lot::CsvWriter table({ "path", "predicted", "moved_to", "scan", "moved", "difference" });
    for (unsigned int row = 0; row < rows; ++row)
    {
      if (this->GetError(row).empty())
      {
        const lot::Explanation explanation = this->Explain(row);
        table.Add(m_Cohort->GetName(row)).Add(this->GetLabel(row)).Add(explanation.otherLabel);
        for (const auto & [kind, image] : { std::pair("scan", &explanation.scan),
                                            std::pair("moved", &explanation.moved),
                                            std::pair("difference", &explanation.difference) })
        {
          const std::string name = lot::Text(lot::Numbered(row, rows), '-', kind, lot::DefaultEnding(image->grid));
          lot::WriteImage(*image, staged / name);
          table.Add(name);
        }
        table.EndRow();
      }
      execution.Report((row + 1.0) / rows);
    }
    lot::WriteText(staged / "explanations.csv", table.GetText());
  });
}

std::string
TransportBayesianClassifier::GetPosteriorTable(unsigned int row) const
{
  const std::vector<double> posteriors = this->GetPosteriors(row);
  lot::CsvWriter            table({ "label", "posterior" });
  for (std::size_t label = 0; label < posteriors.size(); ++label)
  {
    table.Add(m_Model->labels.at(label)).Add(posteriors[label]).EndRow();
  }
  return table.GetText();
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
    table.Add(m_Cohort->GetScans().at(row).name)
      .Add(result.label)
      .Add(result.error.empty() ? result.posteriors : std::vector<double>(labels.size(), NAN));
    table.Add(result.typicality)
      .Add(lot::ListNames(result.flags))
      .Add(m_Model->blend.isCalibrated ? "yes" : "no")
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
