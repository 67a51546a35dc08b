#include "itkTransportCrossValidator.h"

#include "base/OptionKinds.h"
#include "io/DiskStorage.h"
#include "io/JsonSummaries.h"
#include "io/StudyFiles.h"
#include "io/images/ImageFile.h"
#include "report/ModelMethods.h"
#include "report/Pages.h"
#include "study/Evaluation.h"
#include "study/FrozenModel.h"

#include <algorithm>

namespace itk
{
namespace
{
lot::Report
ReportWholeEvaluation(const lot::EvaluationRun &     run,
                      const lot::EvaluationOptions & options,
                      const std::string &            commandLine)
{
  lot::Report report = lot::ReportEvaluation(run.result);
  report.sections.push_back({ "The model",
                              { run.training.empty() ? "What follows shows the frozen model."
                                                     : "What follows shows the model of the last fold." },
                              {},
                              {},
                              lot::DescribeChoices(*run.model) });
  lot::AddModelSections(report, *run.model, run.training);
  report.sections.push_back(
    lot::MakeMethodsSection(lot::ListEvaluationMethods(run.result, options, *run.model, run.training.empty())));
  lot::AddClosingSections(
    report, run.result.notes, commandLine, lot::ToText(options) + lot::ToText(run.model->preparation.options));
  return report;
}
} // namespace

TransportCrossValidator::TransportCrossValidator()
{
  this->AddRequiredInputName("Cohort", 0);
}

void
TransportCrossValidator::GenerateData()
{
  m_Run.reset();
  lot::EvaluationSetup setup;
  setup.cohort = this->GetCohort()->GetScans();
  setup.options = m_Options;
  setup.preparation = TransportScanPreparation::GetSetup(this->GetPreparation());
  setup.storage = lot::OpenStorage(m_Options.fit.storage);
  setup.test = this->GetTestCohort() != nullptr ? this->GetTestCohort()->GetScans() : lot::Cohort();
  setup.frozen = this->GetModel() != nullptr ? this->GetModel()->GetState() : nullptr;
  setup.targetRegion = m_TargetRegionFileName.empty() ? nullptr : lot::OpenImage(m_TargetRegionFileName);
  m_Run =
    std::make_shared<lot::EvaluationRun>(lot::Evaluate(setup, this->GetCohort()->GetNotes(), lot::Execution(*this)));
}

void
TransportCrossValidator::RequireAgreementWithModel(const std::string & option) const
{
  if (this->GetModel() != nullptr)
  {
    lot::PreparationOptions preparation = TransportScanPreparation::GetSetup(this->GetPreparation()).options;
    lot::FitOptions         fit = lot::GetFitOptions(m_Options);
    lot::RequireFrozenValue(*this->GetModel()->GetState(),
                            lot::FindOption(lot::Join(lot::Declare(preparation), lot::Declare(fit)), option));
  }
}

const lot::EvaluationRun &
TransportCrossValidator::GetRun() const
{
  if (!m_Run)
  {
    lot::Fail("there is no result yet; call Update() first");
  }
  return *m_Run;
}

const lot::Evaluation &
TransportCrossValidator::GetResult() const
{
  return this->GetRun().result;
}

std::vector<double>
TransportCrossValidator::GetMetric(const std::string & name) const
{
  const auto & metrics = this->GetResult().performances[0].metrics;
  if (!metrics.contains(name))
  {
    std::vector<std::string> names(metrics.size());
    std::ranges::transform(metrics, names.begin(), [](const auto & metric) { return metric.first; });
    lot::Fail("there is no metric ",
              name,
              " among ",
              lot::ListNames(names),
              "; sensitivity and specificity need a positive label");
  }
  return { metrics.at(name).value, metrics.at(name).low, metrics.at(name).high };
}

std::vector<double>
TransportCrossValidator::GetSensitivity(const std::string & label) const
{
  const lot::Evaluation & result = this->GetResult();
  if (!result.outcome.empty())
  {
    lot::Fail(result.outcome, " is a number, so it has no sensitivities");
  }
  const lot::Estimate & estimate = result.performances[0].sensitivities[lot::FindLabel(result.labels, label)];
  return { estimate.value, estimate.low, estimate.high };
}

std::vector<std::string>
TransportCrossValidator::GetSummary() const
{
  return lot::WithNotes(lot::Summarise(this->GetResult()), this->GetResult().notes);
}

std::string
TransportCrossValidator::GetPredictionTable() const
{
  return lot::TabulatePredictions(this->GetResult());
}

std::string
TransportCrossValidator::GetMetricTable() const
{
  return lot::TabulateMetrics(this->GetResult());
}

std::string
TransportCrossValidator::GetJsonSummary() const
{
  return lot::ToJsonText(this->GetResult());
}

std::string
TransportCrossValidator::ComputeReport() const
{
  return lot::RenderHtml(ReportWholeEvaluation(this->GetRun(), m_Options, {}));
}

TransportMFAModel::Pointer
TransportCrossValidator::GetFittedModel() const
{
  auto model = TransportMFAModel::New();
  model->SetState(this->GetRun().model);
  return model;
}

void
TransportCrossValidator::Write(const std::string & folder, const std::string & commandLine) const
{
  const lot::EvaluationRun & run = this->GetRun();
  const lot::Report          report = ReportWholeEvaluation(run, m_Options, commandLine);
  lot::WriteFolderWhole(folder, [&](const lot::Path & staged) {
    lot::WriteEvaluationFiles(run.result, staged);
    lot::WriteReport(report, staged);
  });
}

void
TransportCrossValidator::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << lot::ToText(m_Options, lot::ToSpaces(indent));
  os << indent << "TargetRegionFileName: " << m_TargetRegionFileName << '\n';
}
} // namespace itk
