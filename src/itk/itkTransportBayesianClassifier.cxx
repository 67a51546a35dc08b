#include "itkTransportBayesianClassifier.h"

#include "base/Error.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"
#include "itk/WritingProgress.h"
#include "model/Explainer.h"
#include "predict/Model.h"

#include <algorithm>

namespace itk
{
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
  if (const std::string outcome = this->GetModel()->GetOutcome(); !outcome.empty())
  {
    lot::Fail(
      "the model predicts the number ", outcome, ", so it cannot classify; use itk-lot predict, or TransportPredictor");
  }
  m_Explainer.reset();
  this->Infer(m_Priors);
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
  m_Explainer = m_Explainer ? m_Explainer : std::make_shared<lot::Explainer>(this->GetLastModel(), execution);
  return m_Explainer->Explain(
    lot::Prepare(this->GetLastModel().preparation, this->GetLastCohort().GetScans().at(row), execution).density,
    result.posteriors,
    execution);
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
        table.Add(this->GetLastCohort().GetName(row)).Add(this->GetLabel(row)).Add(explanation.otherLabel);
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

std::vector<std::string>
TransportBayesianClassifier::GetNotes() const
{
  std::vector<std::string> notes = Superclass::GetNotes();
  if (const lot::Model & model = this->GetLastModel(); model.labels.size() > 1 && !model.blend.isCalibrated)
  {
    notes.emplace_back("The posteriors are uncalibrated, since a class had too few subjects.");
  }
  return notes;
}

std::string
TransportBayesianClassifier::GetPosteriorTable(unsigned int row) const
{
  const std::vector<double> posteriors = this->GetPosteriors(row);
  lot::CsvWriter            table({ "label", "posterior" });
  for (std::size_t label = 0; label < posteriors.size(); ++label)
  {
    table.Add(this->GetLastModel().labels.at(label)).Add(posteriors[label]).EndRow();
  }
  return table.GetText();
}

std::string
TransportBayesianClassifier::GetTable() const
{
  const lot::Model &             model = this->GetLastModel();
  const std::vector<std::string> labels = model.IsLabelled() ? model.labels : std::vector<std::string>();
  std::vector<std::string>       headers{ "path", "predicted" };
  std::ranges::transform(labels, std::back_inserter(headers), [](const std::string & label) { return "p_" + label; });
  headers.insert(headers.end(), { "typicality", "flag", "calibrated", "error" });
  lot::CsvWriter table(headers);
  for (unsigned int row = 0; row < this->GetNumberOfResults(); ++row)
  {
    const lot::Classification & result = this->GetResult(row);
    table.Add(this->GetLastCohort().GetName(row))
      .Add(result.label)
      .Add(result.error.empty() ? result.posteriors : std::vector<double>(labels.size(), NAN));
    table.Add(result.typicality)
      .Add(lot::ListNames(result.flags))
      .Add(model.blend.isCalibrated ? "yes" : "no")
      .Add(result.error)
      .EndRow();
  }
  return table.GetText();
}
} // namespace itk
